"""Build a failing case's message: the cause, the diff and hints."""
