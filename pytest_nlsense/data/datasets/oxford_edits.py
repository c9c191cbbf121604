"""Trim and splice the Oxford walks, for the `edit` option that oxford_steps.md describes."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pytest_nlsense.data.datasets.common import draw, shuffled, time_after

_RATE = 100
_HANDLING_STEPS = 20  # at each end of a walk, where the phone is put away or taken out
_SPLICED_WALKS = 4
_FADE = 10  # samples in which a pause leaves one bout, or joins the next
_SWAY = 0.08  # m/s²


class Piece(NamedTuple):
    person: str
    position: str
    # For each sample: x, y, z, then the steps added by the algorithm, the truth and the phone.
    samples: Any
    ends_in_event: bool = False

    def steps(self) -> Any:
        """Return the samples at which the true steps fall, without those of the handling."""
        return np.flatnonzero(self.samples[:, 4])[_HANDLING_STEPS:-_HANDLING_STEPS]

    def cut(self, start: int, end: int) -> "Piece":
        return self._replace(samples=self.samples[start:end])


def edited_rows(
    files: Sequence[Path], edit: str, packet: float, seed: int
) -> Iterator[dict[str, Any]]:
    walks = [_read(file) for file in files]
    if edit == "moves":
        for person in sorted({walk.person for walk in walks}):
            pieces = _mixed([walk for walk in walks if walk.person == person], seed)
            edges = np.linspace(0, len(pieces), _SPLICED_WALKS + 1).astype(int)
            for number, (start, end) in enumerate(pairwise(edges), 1):
                yield from _packets(f"{person}_{number}", _with_moves(pieces[start:end]), packet)
        return
    for walk in walks:
        trimmed = walk.cut(*walk.steps()[[0, -1]])
        pieces = list(_with_pauses(walk, seed)) if edit == "pauses" else [trimmed]
        yield from _packets(f"{walk.person}_{walk.position}", pieces, packet)


def _read(file: Path) -> Piece:
    person, position, _ = file.name.split("_")
    table = np.loadtxt(file, delimiter=",")
    times = (table[:, 0] - table[0, 0]) / 1e9
    grid = np.arange(0, times[-1], 1 / _RATE)
    axes = [np.interp(grid, times, table[:, column]) for column in (1, 2, 3)]
    counts = table[np.searchsorted(times, grid, side="right") - 1, 4:]
    return Piece(person, position, np.column_stack([*axes, np.diff(counts, axis=0, prepend=0)]))


def _split(walk: Piece, cuts: Any, lengths: range, seed: int) -> Iterator[Piece]:
    """Yield consecutive pieces, each of which spans a seeded number of the possible `cuts`."""
    start = 0
    while True:
        end = start + lengths[draw(seed, walk.person, walk.position, start) % len(lengths)]
        if end >= len(cuts):
            return
        yield walk.cut(cuts[start], cuts[end])
        start = end


def _mixed(walks: list[Piece], seed: int) -> list[Piece]:
    """Shuffle one person's walks, in runs of one to three pieces from the same walk."""
    runs = []
    for walk in walks:
        # Whole strides, so that the feet still alternate across a splice.
        pieces = list(_split(walk, walk.steps(), range(10, 25, 2), seed))
        pieces = [pieces[index] for index in shuffled(range(len(pieces)), seed)]
        while pieces:
            length = 1 + draw(seed, "run", walk.person, walk.position, len(pieces)) % 3
            runs.append(pieces[:length])
            del pieces[:length]
    order = shuffled(range(len(runs)), draw(seed, walks[0].person))
    return [piece for index in order for piece in runs[index]]


def _with_moves(pieces: list[Piece]) -> list[Piece]:
    marked = [a._replace(ends_in_event=a.position != b.position) for a, b in pairwise(pieces)]
    return [*marked, pieces[-1]]


def _with_pauses(walk: Piece, seed: int) -> Iterator[Piece]:
    steps = walk.steps()
    bouts = list(_split(walk, (steps[1:] + steps[:-1]) // 2, range(5, 25), seed))
    keys = (draw(seed, "pause", walk.person, walk.position, number) for number in count())
    for before, after in pairwise([None, *bouts, None]):
        yield walk._replace(samples=_pause(before, after, next(keys)))
        if after:
            yield after._replace(ends_in_event=True)


def _pause(before: Piece | None, after: Piece | None, key: int) -> Any:
    """Simulate standing still, with the phone tilted as it is in the bouts on either side."""
    random = np.random.RandomState(key % 2**32)  # unlike Generator, stable across NumPy releases
    length = random.randint(4 * _RATE, 8 * _RATE)
    near = [bout.samples[:, :3] for bout in (before, after) if bout]
    tilt = np.concatenate(near).mean(axis=0)
    noise = random.normal(0, _SWAY, (length + 24, 3))
    sway = np.column_stack([np.convolve(axis, np.full(25, 0.2), "valid") for axis in noise.T])
    still = 9.81 * tilt / np.linalg.norm(tilt) + sway
    fade = np.linspace(1, 0, _FADE, endpoint=False)[:, None]
    if before:
        still[:_FADE] += fade * (near[0][-1] - still[:_FADE])
    if after:
        still[-_FADE:] += fade[::-1] * (near[-1][0] - still[-_FADE:])
    return np.column_stack([still, np.zeros((length, 3))])


def _packets(name: str, pieces: list[Piece], packet: float) -> Iterator[dict[str, Any]]:
    samples, size = np.concatenate([piece.samples for piece in pieces]), round(packet * _RATE)
    ends = np.cumsum([len(piece.samples) for piece in pieces]).tolist()
    events = {
        (end - 1) // size: time_after(end / _RATE)
        for end, piece in zip(ends, pieces, strict=True)
        if piece.ends_in_event
    }
    signals = np.vstack([samples[:, :3].T, np.linalg.norm(samples[:, :3], axis=1)]).round(2)
    counts = samples[:, 3:].cumsum(axis=0).astype(int)
    for number, end in enumerate(range(size, len(samples) + 1, size)):
        piece = pieces[np.searchsorted(ends, end)]
        lists, totals = signals[:, end - size : end].tolist(), counts[end - 1].tolist()
        yield {
            "recording": name,
            "person": piece.person,
            "position": piece.position,
            "at": time_after(end / _RATE),
            "seconds": end / _RATE,
            "event_at": events.get(number),
            **dict(zip(("x", "y", "z", "magnitude"), lists, strict=True)),
            **dict(zip(("algorithm_steps", "steps", "phone_steps"), totals, strict=True)),
        }
