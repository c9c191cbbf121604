"""Store a run's results, summarize them, and write reports in each format."""
