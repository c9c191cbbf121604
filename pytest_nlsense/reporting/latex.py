"""Format the leaderboard as a LaTeX table for the booktabs package."""

from pytest_nlsense.reporting.leaderboard import columns, notes, rows
from pytest_nlsense.reporting.report import Report

_ESCAPES = str.maketrans(
    {char: f"\\{char}" for char in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def latex_lines(report: Report) -> list[str]:
    shown = columns(report)
    titles, *body = (
        " & ".join(cell.translate(_ESCAPES) for cell in row) + r" \\" for row in rows(report, shown)
    )
    return [
        *(f"% {note}" for note in notes(report)),
        rf"\begin{{tabular}}{{rl{'r' * len(shown)}}}",
        r"\toprule",
        titles,
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}",
    ]
