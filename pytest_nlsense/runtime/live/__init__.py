"""What a live run replaces in the runtime: where inputs come from, and how the clock moves."""
