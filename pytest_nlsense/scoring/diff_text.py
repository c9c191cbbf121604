"""Render a diff as the plain text that a failing case shows."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from pytest_nlsense.errors import nearest
from pytest_nlsense.scoring.diff import DiffRow, StreamDiff
from pytest_nlsense.scoring.excerpt import around_difference, excerpt, plain_name
from pytest_nlsense.scoring.field_comparison import Absent, Comparer, FieldRule, streams_to_score
from pytest_nlsense.scoring.timing import SLACK, Timing
from pytest_nlsense.scoring.validate import type_problem
from pytest_nlsense.scoring.values import read_time, same_json, type_name
from pytest_nlsense.tasks.task import Output, Streams
from pytest_nlsense.text import count, format_duration, format_time

_ITEM_WIDTH = 120
_VERBOSE_ITEM_WIDTH = 1000
_MAX_TYPO_CANDIDATES = 30  # how many of an item's keys to search for a misspelled field
_INDENT = " " * 6


def render_diff(
    diffs: Sequence[StreamDiff],
    expected: Streams,
    actual: Streams,
    outputs: Sequence[Output],
    max_rows: int | None,
    timings: Mapping[str, Timing] | None = None,
    with_scores: bool = True,
) -> str:
    """Render a summary and up to `max_rows` differences for each stream. None means no limit."""
    streams = {stream[0].name: stream for stream in streams_to_score(expected, actual, outputs)}
    width = _VERBOSE_ITEM_WIDTH if max_rows is None else _ITEM_WIDTH
    lines = []
    for diff in diffs:
        lines.append(_summary_line(diff, with_scores))
        writer = _RowWriter(*streams[diff.name], width, (timings or {}).get(diff.name))
        for row in islice((row for row in diff.rows if row.kind != "same"), max_rows):
            lines += writer.lines(row)
        if max_rows is not None and (more := diff.differences - max_rows) > 0:
            lines.append(f"  ... and {count(more, 'more difference')}; -vv shows all")
    return "\n".join(lines)


def render_rows(
    rows: Sequence[DiffRow],
    output: Output,
    expected: list[Any],
    actual: list[Any],
    timing: Timing | None,
) -> list[str]:
    writer = _RowWriter(output, expected, actual, _ITEM_WIDTH, timing)
    return [line for row in rows for line in writer.lines(row)]


def _summary_line(diff: StreamDiff, with_score: bool) -> str:
    line = (
        f"{plain_name(diff.name)}: expected {count(diff.expected_count, 'item')}, "
        f"got {diff.actual_count:,}"
    )
    if not diff.differences:
        return line + (": all right" if diff.same else "")
    kinds = {
        "right": diff.same,
        "differing": diff.differs,
        "late": diff.late,
        "early": diff.early,
        "missing": diff.missing,
        "extra": diff.extra,
    }
    tally = ", ".join(f"{number:,} {kind}" for kind, number in kinds.items() if number)
    # A stream with differences must not round to a perfect score.
    return f"{line}: {tally}" + (f" (score {min(diff.score, 0.999):.3f})" if with_score else "")


def _time_hint(rule: FieldRule, wanted: Any, got: Any) -> str | None:
    """Return a hint if two mismatched values are the same instant, written differently."""
    one, other = read_time(wanted), read_time(got)
    if one is None or other is None:
        return None
    if rule.type == "time":
        in_milliseconds = one == round(other * 1000) or other == round(one * 1000)
        return "a number here is epoch seconds, not milliseconds" if in_milliseconds else None
    if one == other and any(isinstance(side, str) and ":" in side for side in (wanted, got)):
        return "the same instant: to compare it as one, declare it `time` in the output's `fields`"
    return None


class _RowWriter:
    def __init__(
        self,
        output: Output,
        expected: list[Any],
        actual: list[Any],
        width: int,
        timing: Timing | None,
    ) -> None:
        self._timing = timing
        self._comparer = Comparer(output)
        self._expected, self._actual, self._width = expected, actual, width

    def lines(self, row: DiffRow) -> Iterator[str]:
        i, j = row.expected_index, row.actual_index
        if i is not None and j is not None:
            wanted, got = self._expected[i], self._actual[j]
            if row.kind == "differs" or self._timing is None:
                yield f"  ~ differs  expected[{i}], got[{j}]{self._format_key(wanted)}"
            else:
                item = self._format_key(wanted) or f"  {excerpt(got, self._width)}"
                yield f"  ~ {row.kind:<9}expected[{i}], got[{j}]{item}"
                yield _INDENT + _off_time_line(self._timing, i, j)
            for rule in self._comparer.differing(wanted, got):
                yield from self._field_lines(rule, wanted, got)
        elif i is not None:
            yield f"  - missing  expected[{i}]  {excerpt(self._declared_part(i), self._width)}"
            if self._timing:
                yield f"{_INDENT}due {format_time(self._timing.due[i])}"
        elif j is not None:
            yield f"  + extra    got[{j}]  {excerpt(self._actual[j], self._width)}"
            if self._timing:
                yield f"{_INDENT}emitted {format_time(self._timing.emitted[j])}"
            yield from self._explain_shape(self._actual[j])

    def _declared_part(self, index: int) -> Any:
        """Return an expected item without its undeclared fields, which may hold a hidden label."""
        item, names = self._expected[index], {rule.name for rule in self._comparer.declared}
        if not names or not isinstance(item, dict):
            return item
        return {name: value for name, value in item.items() if name in names}

    def _format_key(self, item: Any) -> str:
        keys = [
            f"{plain_name(rule.name)}={excerpt(value)}"
            for rule in self._comparer.rules(item)
            if rule.key and rule.name
            if not isinstance(value := self._comparer.value(rule, item), Absent)
        ]
        return "  " + ", ".join(keys) if keys else ""

    def _explain_shape(self, item: Any) -> Iterator[str]:
        """Explain an extra item whose type or fields prevent it from matching anything."""
        if not self._expected:
            return
        example = self._expected[0]
        rules = self._comparer.rules(example)
        problems = {}
        for rule in rules:
            wanted, got = self._comparer.value(rule, example), self._comparer.value(rule, item)
            if got is Absent.DICT or (rule.name is None and got == {} and wanted != {}):
                yield f"{_INDENT}is {type_name(item)}, but {type_name(example)} is expected"
                return
            if got is Absent.FIELD:
                problems[rule] = "missing" + self._typo_hint(rule, example, item)
            elif problem := type_problem(self._comparer, rule, got):
                problems[rule] = problem
        for rule, problem in problems.items():
            if rule.key or len(problems) == len(rules):
                yield _label(rule) + problem

    def _field_lines(self, rule: FieldRule, expected: Any, actual: Any) -> Iterator[str]:
        wanted, got = self._comparer.value(rule, expected), self._comparer.value(rule, actual)
        label = _label(rule)
        if isinstance(wanted, Absent):
            yield f"{label}the expected item lacks this declared field, so the task is at fault"
            return
        if isinstance(got, Absent):
            hint = self._typo_hint(rule, expected, actual)
            yield f"{label}expected {excerpt(wanted)}, but the item lacks this field{hint}"
            return

        note = ""
        if problem := type_problem(self._comparer, rule, got):
            note = f" ({problem})"
        elif time_hint := _time_hint(rule, wanted, got):
            note = f" ({time_hint})"
        elif rule.tolerance is not None and wanted is not None and got is not None:
            share = f"{rule.tolerance * 100:g}%" if rule.relative else f"{rule.tolerance:g}"
            note = (
                f" (tolerance {share}{' s' if rule.type == 'time' and not rule.relative else ''})"
            )
        path, wanted, got = _first_unequal_part(wanted, got)
        label = _label(rule, path)
        if isinstance(wanted, str) and isinstance(got, str):
            left, right = around_difference(wanted, got, self._width // 2)
        else:
            left, right = (
                "nothing" if isinstance(side, Absent) else excerpt(side, self._width // 2)
                for side in (wanted, got)
            )
        if len(left) + len(right) <= 50:
            yield f"{label}expected {left}, got {right}{note}"
        else:
            yield f"{label}expected {left}"
            yield f"{' ' * len(label)}got      {right}{note}"

    def _typo_hint(self, rule: FieldRule, expected: Any, actual: Any) -> str:
        if rule.name is None or not isinstance(actual, dict):
            return ""
        known = {other.name for other in self._comparer.rules(expected)}
        unknown = (name for name in actual if name not in known and len(name) <= 60)
        names = list(islice(unknown, _MAX_TYPO_CANDIDATES))
        renamed = len(names) == 1 and len(actual) == len(known)  # exactly one key was replaced
        close = names[0] if renamed else nearest(rule.name, names)
        return f" (it has {excerpt(close)})" if close else ""


def _off_time_line(timing: Timing, i: int, j: int) -> str:
    due, delay = timing.due[i], timing.delay(i, j)
    word, allowed = (
        ("late", timing.closes[i] - due) if delay > 0 else ("early", due - timing.opens[i])
    )
    return (
        f"{word} by {format_duration(abs(delay))} ({format_duration(allowed - SLACK)} allowed): "
        f"due {format_time(due)}, emitted {format_time(timing.emitted[j])}"
    )


def _label(rule: FieldRule, path: str = "") -> str:
    name = ("" if rule.name is None else plain_name(rule.name)) + path
    return f"{_INDENT}{name}: " if name else _INDENT


def _first_unequal_part(wanted: Any, got: Any) -> tuple[str, Any, Any]:
    """Descend into two nested values toward their first difference, until they fit on a line."""
    path = ""
    while type(wanted) is type(got) and max(len(excerpt(wanted)), len(excerpt(got))) >= 60:
        parts: Iterator[tuple[Any, Any, Any]]
        if isinstance(wanted, dict):
            parts = (
                (name, wanted.get(name, Absent.FIELD), got.get(name, Absent.FIELD))
                for side in (wanted, got)
                for name in side
            )
        elif isinstance(wanted, list):
            parts = ((k, _item_at(wanted, k), _item_at(got, k)) for k in range(len(wanted) + 1))
        else:
            break
        unequal = next((part for part in parts if not same_json(part[1], part[2])), None)
        if unequal is None:
            break
        step, wanted, got = unequal
        path += f"[{excerpt(step, 30)}]"
    return path, wanted, got


def _item_at(items: list[Any], index: int) -> Any:
    return items[index] if index < len(items) else Absent.FIELD
