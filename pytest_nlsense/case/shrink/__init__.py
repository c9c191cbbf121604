"""Reduce the inputs of a failing case to a few that still fail in the same way."""
