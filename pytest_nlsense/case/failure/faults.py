"""Describe the faults that the task's `faults` key injected into its inputs."""

from bisect import bisect_right
from collections import Counter

from pytest_nlsense.case.prepared import PreparedTask
from pytest_nlsense.tasks.task import Hit
from pytest_nlsense.text import count, format_duration, format_time, item_text

_MAX_LISTED = 5
_WORDS = {
    "drop": "dropped",
    "outage": "lost in an outage",
    "duplicate": "duplicated",
    "delay": "delayed",
    "blank": "blanked",
}


def hit_text(hit: Hit) -> str:
    if hit.kind == "outage":
        return f"{count(hit.count, 'item')} lost in an outage of {format_duration(hit.seconds)}"
    if hit.kind == "delay":
        return f"delayed by {format_duration(hit.seconds)}"
    return {"drop": "1 item dropped", "duplicate": "a duplicate", "blank": "blanked"}[hit.kind]


def marks_on(index: int, prepared: PreparedTask) -> list[str]:
    return [hit_text(hit) for hit in prepared.timeline.hits if hit.index == index]


def describe_hits(prepared: PreparedTask, index: int, full: bool = False) -> list[str]:
    """Return a paragraph on the faults up to the input `index`, or on the first ones if it is -1.

    The list is empty if there were no faults.
    """
    hits = prepared.timeline.hits
    if not hits:
        return []
    totals: Counter[str] = Counter()
    for hit in hits:
        totals[hit.kind] += hit.count
    summary = ", ".join(f"{totals[kind]:,} {word}" for kind, word in _WORDS.items() if totals[kind])
    shown, which = hits, ""
    if len(hits) > _MAX_LISTED and not full:
        stop = 0
        if index >= 0:
            stop = bisect_right(hits, prepared.timeline.times[index], key=lambda hit: hit.time)
        shown = hits[max(stop - _MAX_LISTED, 0) :][:_MAX_LISTED]
        which = ". The first ones" if stop <= _MAX_LISTED else ". The last ones up to that input"
    lines = [f"Faults in the inputs: {summary}{which}:"]
    for hit in shown:
        line = f"  {format_time(hit.time)}  {hit.stream}: {hit_text(hit)}"
        if hit.index >= 0:
            line += f": {item_text(prepared.visible_input(hit.index)[1], 200)}"
        lines.append(line)
    return ["\n".join(lines)]
