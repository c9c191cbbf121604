"""Run an agent on the real clock, between JSON Lines on standard input and output."""
