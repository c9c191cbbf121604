"""The built-in metrics.

To add one, subclass `Metric` in a new module here, and list it in `pytest_nlsense/builtin.py`.
"""
