"""Fit answers that read no sensor: a constant, a steady beat, and rules on the clock or row."""

import json
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from pytest_nlsense.case.recordings import Recording
from pytest_nlsense.tasks.task import Field, Output
from pytest_nlsense.text import format_time

_DAY = 86_400
_BIN_COUNTS = (2, 3, 4, 6, 8, 12, 24, 48, 96, 168, 288)
_MAX_CLOCK_EVENTS = 16
_MAX_ITEMS_PER_EXPECTED = 30  # an answer with more items than this scores under 0.07


class Series:
    """One recording, as a lazy answer sees it. Only fitting may read its expected items."""

    def __init__(self, recording: Recording, output: Output) -> None:
        self.prepared, timeline = recording.prepared, recording.prepared.timeline
        inputs = self.prepared.task.inputs
        self.first_row = sum(inputs[stream].is_table for stream in timeline.streams)
        self.times = np.array(timeline.times[self.first_row :])
        self.expected = recording.expected.outputs[output.name]
        windows = recording.expected.windows[output.name]
        self.due, self.closes = np.array(windows.due), np.array(windows.latest)
        self.opens = self.due - (windows.early or 0)

    def clock(self, name: str, times: Any) -> Any:
        if name == "row number":
            return np.searchsorted(self.times, times, side="right")
        if name == "elapsed time":
            return times - self.times[0]
        return times % {"time of day": _DAY, "time of week": 7 * _DAY}[name]


class Rule(NamedTuple):
    family: str
    about: str
    answer: Callable[[Series], tuple[list[Any], list[float]]]  # the items, and their times


def rules_for(output: Output, metric: str, practice: Sequence[Series]) -> Iterator[Rule]:
    """Yield the candidates. If the moments to answer are regular, only labels are guessed."""
    asks_each_moment = metric != "aligned" or _is_regular(practice)
    return (_label_rules if asks_each_moment else _event_rules)(output, practice)


def _is_regular(practice: Sequence[Series]) -> bool:
    """Check whether nearly all items are due a fixed number of rows, or of seconds, apart."""
    for name in ("row number", "elapsed time"):
        steps = (np.diff(each.clock(name, each.due)).round(3).tolist() for each in practice)
        gaps = Counter(gap for each in steps for gap in each if gap)
        if gaps.total() > 5 * len(practice) and gaps.most_common(1)[0][1] >= 0.9 * gaps.total():
            return True
    return False


def _binnings(practice: Sequence[Series]) -> Iterator[tuple[str, Callable[[Series, Any], Any]]]:
    for name in ("row number", "elapsed time", "time of day", "time of week"):
        values = np.concatenate([each.clock(name, each.times) for each in practice])
        for size in _BIN_COUNTS:
            edges = np.linspace(values.min(), values.max(), size, endpoint=False)
            yield (
                f"{name}, in {size} bins",
                lambda x, times, name=name, edges=edges: np.searchsorted(
                    edges, x.clock(name, times), side="right"
                ),
            )


def _typical(items: Sequence[Any], fields: Sequence[Field], rarity: Any = None) -> dict[str, Any]:
    """Return each field's median or commonest value. `rarity` weights a label by its own count."""
    content = {}
    for field in fields:
        values = [_value(item, field) for item in items]
        if field.type == "number" and field.tolerance and None not in values:
            content[field.name] = statistics.median(values)
            continue
        votes = Counter(map(json.dumps, values))
        weights = rarity[field.name] if rarity else dict.fromkeys(votes, 1)
        content[field.name] = json.loads(max(votes, key=lambda v: votes[v] / weights[v]))
    return content


def _value(item: Any, field: Field) -> Any:
    return item[field.name] if isinstance(item, dict) else item


def _label_rules(output: Output, practice: Sequence[Series]) -> Iterator[Rule]:
    keys = [field for field in output.fields or () if field.key or field.type == "time"]
    guessed = [field for field in output.fields or () if field not in keys]
    items = [item for each in practice for item in each.expected]

    def rule(family: str, about: str, guess: Callable[[Series], Sequence[dict[str, Any]]]) -> Rule:
        def answer(x: Series) -> tuple[list[Any], list[float]]:
            known = ({key.name: _value(item, key) for key in keys} for item in x.expected)
            return [a | b for a, b in zip(known, guess(x), strict=True)], x.due.tolist()

        return Rule(family, about, answer)

    usual = _typical(items, guessed)
    counts = Counter(json.dumps({f.name: _value(item, f) for f in guessed}) for item in items)
    common = [json.loads(text) for text, _ in counts.most_common(200)]
    for content in (usual, *common[:10]):
        yield rule("constant", json.dumps(content), lambda x, c=content: [c] * len(x.due))
    for hold in (1, 2, 5, 10, 30, 100):
        yield rule(
            "steady beat",
            f"each label in turn, {hold} at a time",
            lambda x, hold=hold: [common[n // hold % len(common)] for n in range(len(x.due))],
        )
    rarity = {f.name: Counter(json.dumps(_value(item, f)) for item in items) for f in guessed}
    for about, bins_of in _binnings(practice):
        groups: dict[int, list[Any]] = {}
        for each in practice:
            for number, item in zip(bins_of(each, each.due).tolist(), each.expected, strict=True):
                groups.setdefault(number, []).append(item)
        for weights in (None, rarity):
            table = {number: _typical(own, guessed, weights) for number, own in groups.items()}
            yield rule(
                "clock or row",
                about,
                lambda x, table=table, bins_of=bins_of: [
                    table.get(number, usual) for number in bins_of(x, x.due).tolist()
                ],
            )


def _event_rules(output: Output, practice: Sequence[Series]) -> Iterator[Rule]:
    fields = output.fields or ()
    items = [item for each in practice for item in each.expected]
    usual = _typical(items, fields)

    def emit(
        x: Series, fired: Sequence[tuple[int, dict[str, Any]]]
    ) -> tuple[list[Any], list[float]]:
        """Emit at these rows. A time is the present one, and a key is copied from the input."""
        emitted, times = [], [float(x.times[row]) for row, _ in fired]
        for (row, content), time in zip(fired, times, strict=True):
            current = x.prepared.visible_input(x.first_row + row)[1]
            now = {field.name: format_time(time) for field in fields if field.type == "time"}
            keys = {f.name: current[f.name] for f in fields if f.key and f.name in current}
            emitted.append(content | now | keys)
        return emitted, times

    rows = sum(len(each.times) for each in practice)
    if rows <= _MAX_ITEMS_PER_EXPECTED * len(items):
        yield Rule(
            "constant", "at every row", lambda x: emit(x, [*enumerate([usual] * len(x.times))])
        )
    for name in ("row number", "elapsed time"):
        spacing = sum(float(each.clock(name, each.times[-1])) for each in practice) / len(items)
        for period in spacing * np.geomspace(0.1, 4, 17):
            for phase in (0, 0.25, 0.5, 0.75):

                def beat(x: Series, name=name, period=period, phase=phase) -> Any:  # noqa: ANN001
                    beats = np.floor(x.clock(name, x.times) / period - phase)
                    return emit(x, [(row, usual) for row in np.flatnonzero(np.diff(beats)) + 1])

                yield Rule("steady beat", f"every {period:,.0f} of {name}", beat)
    for about, bins_of in _binnings(practice):
        for table in _best_bins(practice, bins_of, fields):

            def on_entering(x: Series, table=table, bins_of=bins_of) -> Any:  # noqa: ANN001
                return emit(x, [(r, table[n]) for r, n in _entries(x, bins_of) if n in table])

            yield Rule("clock or row", f"on entering {len(table)} of the {about}", on_entering)


def _entries(x: Series, bins_of: Callable[[Series, Any], Any]) -> list[tuple[int, int]]:
    """List the row at which each bin is entered, with that bin."""
    bins = bins_of(x, x.times)
    rows = np.flatnonzero(np.diff(bins, prepend=-1))
    return list(zip(rows.tolist(), bins[rows].tolist(), strict=True))


def _best_bins(
    practice: Sequence[Series], bins_of: Callable[[Series, Any], Any], fields: Sequence[Field]
) -> Iterator[dict[int, dict[str, Any]]]:
    """Add, one by one, the bin whose start most often falls in a window that is not yet hit."""
    fired: Counter[int] = Counter()
    hits: dict[int, set[tuple[int, int]]] = {}
    for index, x in enumerate(practice):
        for row, number in _entries(x, bins_of):
            fired[number] += 1
            inside = np.flatnonzero((x.opens <= x.times[row]) & (x.times[row] <= x.closes))
            hits.setdefault(number, set()).update((index, item) for item in inside.tolist())
    table: dict[int, dict[str, Any]] = {}
    while len(table) < _MAX_CLOCK_EVENTS and any(hits.values()):
        best = max(hits, key=lambda number: len(hits[number]) / (fired[number] + 2))
        found = hits.pop(best)
        table[best] = _typical([practice[i].expected[j] for i, j in sorted(found)], fields)
        hits = {number: own - found for number, own in hits.items()}
        if len(table) in (1, 2, 3, 4, 6, 8, 12, _MAX_CLOCK_EVENTS) or not any(hits.values()):
            yield dict(table)
