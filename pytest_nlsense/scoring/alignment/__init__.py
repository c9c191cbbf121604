"""Algorithms that find the best one-to-one matching between two streams of items."""
