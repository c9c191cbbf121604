"""Load the Skoltech Anomaly Benchmark's pump experiments. skab.md describes the columns."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from pytest_nlsense.data.datasets.common import draw, read_csv, time_after

_SENSORS = (
    "vibration_1", "vibration_2", "current", "pressure", "motor_temperature", "water_temperature",
    "voltage", "flow",
)  # fmt: skip
_FAULTS = {
    "valve1": "inlet_valve",
    "valve2": "outlet_valve",
    **{f"other/{number}": "leak" for number in (1, 2, 3, 4)},
    **{f"other/{number}": "imbalance" for number in (5, 6, 7, 8, 9)},
    **{f"other/{number}": "added_water" for number in (10, 11)},
    **{f"other/{number}": "cavitation" for number in (12, 13)},
    "other/14": "hot_water",
}


class Options(Struct, frozen=True):
    # Start each recording at a seeded row, but keep at least this many rows before its fault.
    min_lead: Annotated[int, Meta(ge=0)] | None = None
    seed: int = 0


def rows(folder: Path, paths: Sequence[str], options: Options) -> Iterator[dict[str, Any]]:
    for path in paths:
        if path.endswith(".csv"):
            name = path.removeprefix("data/").removesuffix(".csv")
            yield from _experiment(name, read_csv(folder / path, ";")[1:], options)


def _experiment(name: str, lines: list[list[str]], options: Options) -> Iterator[dict[str, Any]]:
    if options.min_lead is not None:
        lead = next(number for number, line in enumerate(lines) if float(line[-2]))
        lines = lines[draw(options.seed, name) % (max(lead - options.min_lead, 0) + 1) :]
    start = datetime.fromisoformat(lines[0][0])
    fault = _FAULTS.get(name) or _FAULTS[name.partition("/")[0]]
    for at, *readings, anomaly, changepoint in lines:
        yield {
            "recording": name,
            "at": time_after((datetime.fromisoformat(at) - start).total_seconds()),
            **dict(zip(_SENSORS, map(float, readings), strict=True)),
            "anomaly": bool(float(anomaly)),
            "changepoint": bool(float(changepoint)),
            "fault": fault,
        }
