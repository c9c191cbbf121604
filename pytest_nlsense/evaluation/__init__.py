"""Evaluate a model directly, on PIQA or another task with a solver."""
