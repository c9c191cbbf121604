"""Check a task itself: its reference, deadlines, recordings and media, and its mutants."""
