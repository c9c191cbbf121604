"""The built-in metrics. Each is a subclass of `Metric` in a module of its own."""
