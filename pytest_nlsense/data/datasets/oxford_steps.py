"""Load the Oxford step counter's validation walks. oxford_steps.md describes the columns."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from pytest_nlsense.data.datasets.common import read_csv, time_after

_COUNTS = ("algorithm_steps", "steps", "phone_steps")
_SIGNALS = ("x", "y", "z", "magnitude")


class Options(Struct, frozen=True):
    # Give one row for this many seconds, with lists of samples, instead of one for each sample.
    packet: Annotated[float, Meta(ge=0.01)] | None = None
    # Rearrange the steady part of the walks. It always comes in packets, by default of a second.
    edit: Literal["trimmed", "moves", "pauses"] | None = None
    every: Annotated[int, Meta(ge=1)] = 1  # with `edit`, keep one sample in so many
    seed: int = 0


def rows(folder: Path, paths: Sequence[str], options: Options) -> Iterator[dict[str, Any]]:
    if options.edit:
        from pytest_nlsense.data.datasets.oxford_edits import edited_rows

        files = [folder / path for path in paths]
        for row in edited_rows(files, options.edit, options.packet or 1, options.seed):
            yield row | {name: row[name][:: options.every] for name in _SIGNALS}
        return
    for path in paths:
        person, position, _ = Path(path).name.split("_")
        labels = {"recording": f"{person}_{position}", "person": person, "position": position}
        samples = _samples(read_csv(folder / path))
        for row in _packets(samples, options.packet) if options.packet else samples:
            yield labels | row | {"at": time_after(row["seconds"])}


def _samples(lines: list[list[str]]) -> Iterator[dict[str, Any]]:
    start = int(lines[0][0])
    for nanoseconds, x, y, z, *counts in lines:
        yield {
            "seconds": round((int(nanoseconds) - start) / 1e9, 3),
            "x": float(x),
            "y": float(y),
            "z": float(z),
            **dict(zip(_COUNTS, map(int, counts), strict=True)),
        }


def _packets(samples: Iterator[dict[str, Any]], length: float) -> Iterator[dict[str, Any]]:
    """Yield a row at the end of each whole packet, with the counts of its last sample."""
    by_packet = groupby(samples, lambda sample: sample["seconds"] // length)
    for number, packet in [(number, list(group)) for number, group in by_packet][:-1]:
        axes = {axis: [sample[axis] for sample in packet] for axis in "xyz"}
        yield packet[-1] | axes | {"seconds": round((number + 1) * length, 3)}
