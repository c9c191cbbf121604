"""Run an agent on a task and decide the verdict."""
