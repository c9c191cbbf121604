"""Load the real series of the Numenta Anomaly Benchmark. nab.md describes the columns."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from msgspec import Struct

from pytest_nlsense.data.datasets.common import read_csv

# NAB's probationary period.
_LEARNING_SHARE, _MAX_LEARNING_ROWS = 0.15, 750
_ALERT_HISTORY, _ALERT_MUTE = timedelta(hours=12), timedelta(hours=3)


class Options(Struct, frozen=True):
    groups: tuple[str, ...] | None = None  # read only these folders
    alerts: bool = False  # add the column `alert`


def rows(folder: Path, paths: Sequence[str], options: Options) -> Iterator[dict[str, Any]]:
    windows = json.loads((folder / "labels/combined_windows.json").read_bytes())
    points = json.loads((folder / "labels/combined_labels.json").read_bytes())
    for path in paths:
        name = path.removeprefix("data/")
        wanted = options.groups is None or name.partition("/")[0] in options.groups
        if wanted and path.endswith(".csv"):
            series = _series(name, read_csv(folder / path)[1:], windows[name], points[name])
            yield from _with_alerts(list(series)) if options.alerts else series


def _with_alerts(series: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Mark the readings at which a simple monitoring rule would fire."""
    times = [datetime.fromisoformat(row["at"]) for row in series]
    values = [row["value"] for row in series]
    muted_until = datetime.min
    for number, (at, row) in enumerate(zip(times, series, strict=True)):
        alert = False
        if at > muted_until and not row["learning"]:
            recent = values[bisect_left(times, at - _ALERT_HISTORY) : number]
            alert = bool(recent) and not min(recent) <= row["value"] <= max(recent)
        if alert:
            muted_until = at + _ALERT_MUTE
        yield row | {"alert": alert}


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
