"""Task files, their data, and the agents that are candidates for them."""
