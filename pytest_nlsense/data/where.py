"""Apply the `where` key, which chooses the rows to keep."""

from typing import Any

from pytest_nlsense.data.cast import BOOLS, as_label, normalize_label
from pytest_nlsense.data.column import Column
from pytest_nlsense.data.numbers import number_candidates
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.text import shorten


def match_rows(column: Column, wanted: Any) -> list[bool]:
    """Return for each cell whether it equals `wanted`, or is in it if that is a list."""
    values = list(wanted) if isinstance(wanted, list | tuple) else [wanted]
    hits = column.convert(lambda cell: any(_equal(cell, value) for value in values))
    hits = [None in values if hit is None else hit for hit in hits]
    if hits and not any(hits):
        present = [shorten(text, 40) for text in dict.fromkeys(map(str, column.cells[:10_000]))]
        raise TaskError(
            f"{column.parts[0].table.name}: `where` keeps no row, as column {column.name!r} is "
            f"never {wanted!r}. {did_you_mean(str(wanted), present, 'values')}"
        )
    if labels := {
        normalize_label(value) for value in values if isinstance(value, str) and len(value) > 2
    }:
        near = column.convert(
            lambda cell: isinstance(cell, str) and normalize_label(cell) in labels
        )
        for index, (hit, close) in enumerate(zip(hits, near, strict=True)):
            if close and not hit:
                column.warn(
                    index,
                    f"differs slightly from {wanted!r}, so `where` drops it. List it to keep it.",
                )
                break
    return hits


def matches(cell: Any, wanted: Any) -> bool:
    """Check one cell, for rows that come one at a time."""
    values = list(wanted) if isinstance(wanted, list | tuple) else [wanted]
    return None in values if cell is None else any(_equal(cell, value) for value in values)


def _equal(cell: Any, value: Any) -> bool:
    if isinstance(cell, dict | list) or isinstance(value, dict | list):
        return bool(cell == value)
    if value is None:
        return as_label(cell) is None
    if isinstance(value, bool):
        return BOOLS.get(str(cell).strip().casefold()) is value
    if isinstance(value, int | float):
        if isinstance(cell, str):
            return next(iter(number_candidates(cell).values()), None) == value
        return cell == value and not isinstance(cell, bool)
    return as_label(cell) == as_label(value)
