"""Load the Skoltech Anomaly Benchmark's pump experiments. skab.md describes the columns."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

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
_RAMP_ROWS = 60  # most faults are brought on, and undone, over a minute


class Options(Struct, frozen=True):
    # Start each recording at a seeded row, but keep at least this many rows before its fault.
    min_lead: Annotated[int, Meta(ge=0)] | None = None
    # What `min_lead` comes before: the fault, or the last minute of the fault.
    before: Literal["fault", "repair"] = "fault"
    seed: int = 0


def rows(folder: Path, paths: Sequence[str], options: Options) -> Iterator[dict[str, Any]]:
    seen: set[str] = set()
    for path in sorted(paths):
        if path.endswith(".csv"):
            name = path.removeprefix("data/").removesuffix(".csv")
            # Some files begin with rows of the experiment before them.
            lines = [line for line in read_csv(folder / path, ";")[1:] if line[0] not in seen]
            seen.update(line[0] for line in lines)
            yield from _experiment(name, lines[_first_row(name, lines, options) :])


def _first_row(name: str, lines: list[list[str]], options: Options) -> int:
    if options.min_lead is None:
        return 0
    faulty = [number for number, line in enumerate(lines) if float(line[-2])]
    earliest, event = 0, faulty[0]
    if options.before == "repair":
        earliest, event = faulty[0] + _RAMP_ROWS, faulty[-1] - _RAMP_ROWS
    return earliest + draw(options.seed, name) % (max(event - options.min_lead - earliest, 0) + 1)


def _experiment(name: str, lines: list[list[str]]) -> Iterator[dict[str, Any]]:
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
