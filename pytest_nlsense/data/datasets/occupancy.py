"""Load the office occupancy measurements. occupancy.md describes the columns."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from msgspec import Struct

from pytest_nlsense.data.datasets.common import read_csv

_SENSORS = ("temperature", "humidity", "light", "co2", "humidity_ratio")


class Options(Struct, frozen=True):
    pass


def rows(folder: Path, paths: Sequence[str], options: Options) -> Iterator[dict[str, Any]]:
    for path in paths:
        for _, text, *readings, occupied in read_csv(folder / path)[1:]:
            at = (datetime.fromisoformat(text) + timedelta(seconds=30)).replace(second=0)
            yield {
                "recording": at.date().isoformat(),
                "period": path.removesuffix(".txt"),
                "at": at.isoformat(),
                **dict(zip(_SENSORS, map(float, readings), strict=True)),
                "occupied": occupied == "1",
            }
