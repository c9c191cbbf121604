"""Read data files and turn them into a task's timeline."""
