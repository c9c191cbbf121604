"""Export the leaderboard as CSV, LaTeX or Markdown."""

from pytest_nlsense.reporting.formats.latex import latex_lines
from pytest_nlsense.reporting.formats.markdown import markdown_lines
from pytest_nlsense.reporting.formats.summary_csv import summary_csv
from pytest_nlsense.reporting.formats.tables import DEFAULT_VIEW, View
from pytest_nlsense.reporting.report import Report


def export_text(report: Report, kind: str, view: View = DEFAULT_VIEW) -> str:
    """Return the leaderboard as `csv`, `latex` or `markdown`."""
    if kind == "csv":
        return summary_csv(report, view.by)
    lines = latex_lines(report, view) if kind == "latex" else markdown_lines(report, view)
    return "".join(f"{line}\n" for line in lines)
