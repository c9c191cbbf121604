"""Format a report as terminal text, Markdown, LaTeX or CSV. The HTML page shares the tables."""
