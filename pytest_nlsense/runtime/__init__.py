"""The code that runs in the sandbox with the agent. It imports nothing else of the project."""
