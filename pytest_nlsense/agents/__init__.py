"""Read agents, find them in folders, and detect their modes."""
