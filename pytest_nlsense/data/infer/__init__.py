"""Infer an input's fields and time from a data file, for `nlsense new task --data`."""
