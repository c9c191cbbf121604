"""The HTML report: a single `report.html` that works offline."""
