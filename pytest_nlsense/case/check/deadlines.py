"""Check that a task's deadlines can be met, in stream mode too."""

from bisect import bisect_left

from pytest_nlsense.case.prepared import Expected, PreparedTask
from pytest_nlsense.result import Windows
from pytest_nlsense.scoring.timing import SLACK
from pytest_nlsense.tasks.parser import fail_at
from pytest_nlsense.text import format_duration, format_time

_MAX_TICKS = 100_000


def check_deadlines(prepared: PreparedTask, expected: Expected) -> None:
    """Raise TaskError if a right agent could not be on time."""
    for name, windows in expected.windows.items():
        _check_within_run(prepared, name, windows)
        _check_tick(prepared, name, windows)


def _check_within_run(prepared: PreparedTask, name: str, windows: Windows) -> None:
    start, end = prepared.timeline.start, prepared.timeline.end
    for index, (due, latest) in enumerate(zip(windows.due, windows.latest, strict=True)):
        item = f"on seed {prepared.seed}, expected item {index}"
        if latest < start - SLACK:
            fail_at(
                prepared.task,
                ("outputs", name, "deadline"),
                f"{item} must be emitted by {format_time(latest)}, and the run starts only at "
                f"{format_time(start)}. Give it a due time on the inputs' clock.",
            )
        if windows.early is not None and due - windows.early > end + SLACK:
            fail_at(
                prepared.task,
                ("outputs", name, "early"),
                f"{item} may not be emitted before {format_time(due - windows.early)}, and the "
                f"run ends at {format_time(end)}. Make `run_on` longer.",
            )


def _check_tick(prepared: PreparedTask, name: str, windows: Windows) -> None:
    """Require that a polling agent wakes within the first half of the time that it is allowed."""
    task, timeline = prepared.task, prepared.timeline
    wakes = [*timeline.times, timeline.end]
    needs = [
        ((latest - due) / 2, due)
        for due, latest in zip(windows.due, windows.latest, strict=True)
        if due < timeline.end
        and wakes[bisect_left(wakes, due - SLACK)] - due > (latest - due) / 2 + SLACK
    ]
    if not needs:
        return
    longest, due = min(needs)
    shortest = (timeline.end - timeline.start) / _MAX_TICKS
    if task.tick and shortest <= task.tick <= longest + SLACK:
        return
    if shortest > longest:
        fix = (
            f"A tick of half the deadline would be over {_MAX_TICKS:,} ticks in this run of "
            f"{format_duration(timeline.end - timeline.start)}. Allow at least "
            f"{2 * shortest:,.0f} s, or use a smaller `sample`."
        )
    else:
        fix = (
            f"Set `tick: {longest:.10g}`. It may be at most half the deadline, and a run may have "
            f"at most {_MAX_TICKS:,} ticks."
        )
    fail_at(
        task,
        ("tick",) if task.tick else ("outputs", name, "deadline"),
        f"on seed {prepared.seed}, an item of {name!r} is due between inputs, at "
        f"{format_time(due)}, and a stream agent wakes only at an input or a tick. {fix}",
    )
