"""Measure how long after their due times an agent's items were emitted."""

from collections.abc import Mapping, Sequence
from typing import Any

from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.result import SCORE_EPSILON, Latency
from pytest_nlsense.scoring.alignment.align import align
from pytest_nlsense.scoring.alignment.pairing import pair_items
from pytest_nlsense.scoring.field_comparison import streams_to_score
from pytest_nlsense.scoring.timing import SLACK, Timing
from pytest_nlsense.tasks.task import Output, Streams
from pytest_nlsense.text import count, format_duration


def measure_latency(
    expected: Streams, actual: Streams, outputs: Sequence[Output], timings: Mapping[str, Timing]
) -> Latency | None:
    """Return the latency of the matched items, or None if there are none."""
    try:
        return latency_of(delays_of(expected, actual, outputs, timings))
    except TooLargeToScore:
        return None


def delays_of(
    expected: Streams, actual: Streams, outputs: Sequence[Output], timings: Mapping[str, Timing]
) -> list[float]:
    """List the seconds after its due time at which each matched item was emitted."""
    delays: list[float] = []
    for output, wanted, got in streams_to_score(expected, actual, outputs):
        if (timing := timings.get(output.name)) is None:
            continue
        matching = align(output, wanted, got, timing)
        pairs = matching.pairs()
        if matching.total < len(wanted) and _are_identified(output, wanted, got):
            pairing = pair_items(output, wanted, got, timing)
            pairs = (pairing.on_time | pairing.off_time).items()
        due, emitted = timing.due, timing.emitted
        delays += [emitted[j] - due[i] for i, j in pairs]
    return delays


def _are_identified(output: Output, wanted: list[Any], got: list[Any]) -> bool:
    """Tell whether an item that missed its window is tied to it by more than chance."""
    if any(field.key and field.type == "time" for field in output.fields or ()):
        return True
    if output.fields == () or len(wanted) != len(got):
        return False
    return align(output, wanted, got).total >= len(wanted) - SCORE_EPSILON


def latency_of(delays: list[float]) -> Latency | None:
    if not delays:
        return None
    delays = sorted(delays)
    middle = len(delays) // 2
    return Latency(round((delays[middle] + delays[~middle]) / 2, 3), round(delays[-1], 3))


def off_time_summary(
    expected: Streams, actual: Streams, outputs: Sequence[Output], timings: Mapping[str, Timing]
) -> str:
    """Describe an output that would pass on content: how many items are late or early."""
    delays = [
        timing.delay(i, j)
        for output, wanted, got in streams_to_score(expected, actual, outputs)
        if (timing := timings.get(output.name))
        for i, j in pair_items(output, wanted, got, timing).off_time.items()
    ]
    return _describe_delays(delays)


def rough_off_time_summary(
    expected: Streams, actual: Streams, outputs: Sequence[Output], timings: Mapping[str, Timing]
) -> str:
    """Count late and early items, paired by content alone, in an output too large to align."""
    delays = [
        timing.delay(i, j)
        for output, wanted, got in streams_to_score(expected, actual, outputs)
        if (timing := timings.get(output.name))
        for i, j in align(output, wanted, got).pairs()
        if not timing.fits(i, j)
    ]
    return _describe_delays(delays)


def _describe_delays(delays: list[float]) -> str:
    parts = [
        f"{count(len(found), 'item')} {'is' if len(found) == 1 else 'are'} {word} by "
        f"{'' if max(found) - min(found) < SLACK else 'up to '}{format_duration(max(found))}"
        for word, found in (
            ("late", [delay for delay in delays if delay > 0]),
            ("early", [-delay for delay in delays if delay < 0]),
        )
        if found
    ]
    return f"the content passes, but {' and '.join(parts) or 'items are not on time'}"
