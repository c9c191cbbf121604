"""Load the office occupancy measurements. occupancy.md describes the columns."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from pytest_nlsense.data.datasets.common import draw, read_csv, time_after

_SENSORS = ("temperature", "humidity", "light", "co2", "humidity_ratio")


class Options(Struct, frozen=True):
    # Cut each period into recordings of half to one and a half times so many hours.
    hours: Annotated[int, Meta(ge=1)] | None = None
    seed: int = 0


def rows(folder: Path, paths: Sequence[str], options: Options) -> Iterator[dict[str, Any]]:
    for path in paths:
        minutes = _period(path.removesuffix(".txt"), read_csv(folder / path)[1:])
        yield from _cut(list(minutes), options.hours, options.seed) if options.hours else minutes


def _period(name: str, lines: list[list[str]]) -> Iterator[dict[str, Any]]:
    for _, text, *readings, occupied in lines:
        at = (datetime.fromisoformat(text) + timedelta(seconds=30)).replace(second=0)
        yield {
            "recording": at.date().isoformat(),
            "period": name,
            "at": at.isoformat(),
            **dict(zip(_SENSORS, map(float, readings), strict=True)),
            "occupied": occupied == "1",
        }


def _cut(minutes: list[dict[str, Any]], hours: int, seed: int) -> Iterator[dict[str, Any]]:
    """Cut at seeded rows and restart the clock, so that office hours tell nothing."""
    period, shortest = minutes[0]["period"], 30 * hours
    for number in count(1):
        length = shortest + draw(seed, period, number) % (2 * shortest)
        if len(minutes) < length + shortest:
            length = len(minutes)
        for minute, row in enumerate(minutes[:length]):
            yield row | {"recording": f"{period}/{number}", "at": time_after(60 * minute)}
        if not (minutes := minutes[length:]):
            return
