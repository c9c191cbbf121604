"""Reading data files into the items of a task."""
