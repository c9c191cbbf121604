"""Extract the first difference and the hints from a failure message.

The message is the one account that every stored case has, whichever release wrote it.
"""

import re
from typing import NamedTuple

from pytest_nlsense.reporting.formatting import first_line
from pytest_nlsense.reporting.html.diff_table import row_key
from pytest_nlsense.result import CaseResult
from pytest_nlsense.text import one_line, shorten

_MAX_WHY_CHARS = 200
_DIFFERENCE = re.compile(
    r"^(?P<stream>.+): expected [\d,]+ items?, got .*\n"
    r"  [-+~] (?P<kind>\w+) +(?P<side>expected|got)\[(?P<index>\d+)\]"
    r"(?:, got\[\d+\])? *(?P<item>.*)"
    r"(?P<details>(?:\n {6}.*)*)",
    re.MULTILINE,
)
_STATUS = re.compile(r"^(?:error|limit) \(score [\d.]+\): ")  # these have columns of their own
_HINT = re.compile(r"^(?:Hint: (.+)|(Output to .+ was not scored: .+))$", re.MULTILINE)


class Difference(NamedTuple):
    stream: str
    kind: str
    key: str  # of its diff row
    item: str  # or only its keys
    details: list[str]


def first_difference(case: CaseResult) -> Difference | None:
    found = _DIFFERENCE.search(case.message) if case.status == "mismatch" else None
    if found is None:
        return None
    details = [line[6:] for line in found["details"].split("\n")[1:]]
    index = int(found["index"])
    key = row_key(index, None) if found["side"] == "expected" else row_key(None, index)
    return Difference(found["stream"], found["kind"], key, found["item"], details)


def hints(message: str) -> list[str]:
    return [hint or stray for hint, stray in _HINT.findall(message)]


def why(case: CaseResult) -> str:
    """Name a mismatch's first difference, or else return the message's first line."""
    text = _STATUS.sub("", first_line(case.message))
    if found := first_difference(case):
        what = f"{found.kind} {found.item}"
        if found.kind not in ("missing", "extra"):
            what = "; ".join(map(str.strip, found.details)) + (found.item and f" ({found.item})")
        text = one_line(f"{found.stream}: {what}")
    return shorten(text, _MAX_WHY_CHARS)
