"""`nlsense new`: write starter files for agents and tasks."""
