"""Compute the leaderboard from the cases: its rows, their figures, and the paired tests."""
