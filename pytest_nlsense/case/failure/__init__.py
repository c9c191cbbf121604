"""The text of a failing case: its cause, its diff and hints."""
