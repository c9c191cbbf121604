"""`nlsense generate`: prompt a model to write agents."""
