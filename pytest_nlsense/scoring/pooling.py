"""Score several recordings as one, by adding up their counts."""

import struct
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from pytest_nlsense.result import RecordingResult, Windows
from pytest_nlsense.scoring.metrics.aligned import AlignedMetric
from pytest_nlsense.scoring.metrics.f1 import F1Metric, count_labels
from pytest_nlsense.scoring.tally import Counts, Tally, score_of
from pytest_nlsense.scoring.verdict import Emitted, Grade, PassRule

_RESAMPLES = 400


def tally(rule: PassRule, expected: Emitted, actual: Emitted) -> Tally:
    """Count one recording. A metric that has no counts is weighted by the expected items."""
    if isinstance(rule.metric, F1Metric):
        timings = rule.timings(expected, actual)
        return count_labels(expected.outputs, actual.outputs, rule.outputs, timings)
    if isinstance(rule.metric, AlignedMetric):
        counts: Tally = {}
        for output in rule.outputs:
            wanted, got = (len(side.outputs.get(output.name, ())) for side in (expected, actual))
            score = replace(rule, outputs=[output]).grade(expected, actual).score
            counts[output.name, None] = Counts(score * (wanted + got) / 2, wanted, got)
        return counts
    score, size = rule.grade(expected, actual).score, sum(map(len, expected.outputs.values()))
    size = size or int(score < 1)  # where nothing is expected, only a wrong answer counts
    return {(None, None): Counts(score * size, size, size)}


def pooled_grade(rule: PassRule, tallies: Sequence[Tally]) -> Grade:
    return Grade(min(score_of(tallies), 1.0), rule.threshold, rule.metric.name)


def interval(tallies: Sequence[Tally]) -> tuple[float, float] | None:
    """Return the 95% bootstrap interval of the pooled score, or None for a single recording."""
    import hashlib

    size = len(tallies)
    if size < 2:
        return None
    words = hashlib.shake_128(b"nlsense recordings").digest(4 * size * _RESAMPLES)
    scores = sorted(
        score_of(tallies[word % size] for word in resample)
        for resample in struct.iter_unpack(f"<{size}I", words)
    )
    tail = _RESAMPLES // 40
    # A resample has fewer distinct items of each label, which lowers a macro-averaged F1.
    bias = scores[_RESAMPLES // 2] - score_of(tallies)
    return max(scores[tail - 1] - bias, 0.0), min(scores[-tail] - bias, 1.0)


def concatenate(sides: Sequence[Emitted]) -> Emitted:
    """Join the recordings' items end to end, as a case's result stores them."""

    def joined(parts: list[dict[str, list[Any]]]) -> dict[str, list[Any]]:
        names = dict.fromkeys(name for part in parts for name in part)
        return {name: [each for part in parts for each in part.get(name, ())] for name in names}

    due = joined([{name: w.due for name, w in side.windows.items()} for side in sides])
    latest = joined([{name: w.latest for name, w in side.windows.items()} for side in sides])
    return Emitted(
        joined([side.outputs for side in sides]),
        joined([side.times for side in sides]),
        {name: Windows(due[name], latest[name], sides[0].windows[name].early) for name in due},
    )


def separate(whole: Emitted, sizes: Sequence[dict[str, int]]) -> Iterator[Emitted]:
    """Undo `concatenate`, given each recording's number of items on each stream."""
    ends = dict.fromkeys(whole.outputs, 0)
    for size in sizes:
        own = {name: slice(end, end + size.get(name, 0)) for name, end in ends.items()}
        ends = {name: part.stop for name, part in own.items()}
        yield Emitted(
            {name: items[own[name]] for name, items in whole.outputs.items()},
            {name: times[own[name]] for name, times in whole.times.items()},
            {
                name: Windows(each.due[own[name]], each.latest[own[name]], each.early)
                for name, each in whole.windows.items()
            },
        )


def tally_stored(
    rule: PassRule, expected: Emitted, actual: Emitted, recordings: Sequence[RecordingResult]
) -> list[Tally]:
    """Count each recording of a stored case again."""
    wanted = separate(expected, [each.expected for each in recordings])
    got = separate(actual, [each.actual for each in recordings])
    return [tally(rule, *sides) for sides in zip(wanted, got, strict=True)]
