"""Make the names of a stream and its fields from those of its file and columns."""

import re
import unicodedata
from pathlib import Path

from pytest_nlsense.data.file_lookup import DataFile
from pytest_nlsense.data.table import Table

_WORD_BREAK = r"""(?x)
    (?<=[a-z]{2}) (?=[A-Z])               # heart|Rate, but not pH or kWh
  | (?<=[A-Za-z0-9]) (?=[A-Z][a-z]{2})    # GPS|Speed, x|Axis, dateOf|Sleep
  | (?<=[a-z][A-Z][a-z]) (?=[A-Z]{2})     # timeIn|REM
"""


def snake_case(text: str) -> str:
    """Convert `Heart Rate (bpm)` or `heartRateBpm` to `heart_rate_bpm`."""
    text = unicodedata.normalize("NFKC", text).replace("%", " percent ")
    return "_".join(re.findall(r"[^\W_]+", re.sub(_WORD_BREAK, "_", text).lower()))


def stream_name(path: Path, files: list[DataFile]) -> str:
    stem = (
        files[0].name if len(files) == 1 else re.split(r"[*?\[]", path.name)[0] or path.parent.name
    )
    words = snake_case(stem.partition(".")[0])
    return re.sub(r"^[\d_]+|(_\d+)+$", "", words) or "readings"


def field_names(columns: list[str], table: Table) -> list[str]:
    """Make a unique name for each column, from the last step of its path if that is unique."""
    short = [snake_case(name if table.has_header else name.rpartition(".")[2]) for name in columns]
    names: list[str] = []
    for column, name in zip(columns, short, strict=True):
        if short.count(name) > 1 or name.isdigit():
            name = snake_case(column)
        stem = name = name if name[:1].isalpha() else f"column_{name}".rstrip("_")
        number = 1
        while name in names:
            number += 1
            name = f"{stem}_{number}"
        names.append(name)
    return names
