"""Load the real series of the Numenta Anomaly Benchmark. nab.md describes the columns."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from pytest_nlsense.data.datasets.common import read_csv

# NAB's probationary period.
_LEARNING_SHARE, _MAX_LEARNING_ROWS = 0.15, 750


class Options(Struct, frozen=True):
    pass


def rows(folder: Path, paths: Sequence[str], options: Options) -> Iterator[dict[str, Any]]:
    windows = json.loads((folder / "labels/combined_windows.json").read_bytes())
    points = json.loads((folder / "labels/combined_labels.json").read_bytes())
    for path in paths:
        if path.endswith(".csv"):
            name = path.removeprefix("data/")
            yield from _series(name, read_csv(folder / path)[1:], windows[name], points[name])


def _series(
    name: str, readings: list[list[str]], windows: list[list[str]], points: list[str]
) -> Iterator[dict[str, Any]]:
    # All times have one fixed-width format, so they compare as text.
    spans = [(start[:19], end[:19]) for start, end in windows]
    recording, group = name.removesuffix(".csv"), name.partition("/")[0]
    learning = min(int(len(readings) * _LEARNING_SHARE), _MAX_LEARNING_ROWS)
    latest = ""
    for number, (at, value) in enumerate(readings):
        if at < latest:
            continue
        latest = at
        while spans and spans[0][1] < at:
            del spans[0]
        start, end = spans[0] if spans and spans[0][0] <= at else (None, None)
        yield {
            "recording": recording,
            "group": group,
            "at": at,
            "value": float(value),
            "learning": number < learning,
            "incident_start": start,
            "incident_end": end,
            "anomaly": at in points,
        }
