"""Readers for data files, one module for each format."""
