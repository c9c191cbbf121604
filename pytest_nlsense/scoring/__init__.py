"""Score an agent's output against the expected output, and show where they differ."""
