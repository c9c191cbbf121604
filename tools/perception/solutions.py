"""Load a solution of the function mode, and replay practice recordings to it in this process."""

import importlib.util
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from pytest_nlsense.case.recordings import Recording
from pytest_nlsense.scoring.verdict import Emitted

SOLUTIONS = Path(__file__).resolve().parents[2] / "examples" / "perception"


def load_solution(name: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, SOLUTIONS / f"{name}.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def labelled_events(recording: Recording) -> Iterator[tuple[str, Any]]:
    """Yield each input with its stream's name, hidden fields included."""
    task, timeline = recording.prepared.task, recording.prepared.timeline
    for stream, item in zip(timeline.streams, timeline.items, strict=True):
        yield task.inputs[stream].name, item


def replay(solution: ModuleType, recording: Recording) -> Emitted:
    """Return the solution's items, each timed at the last input that it had read."""
    prepared, now = recording.prepared, 0.0

    def events() -> Iterator[tuple[str, Any]]:
        nonlocal now
        for index, time in enumerate(prepared.timeline.times):
            now = time
            yield prepared.visible_input(index)

    names = [output.name for output in prepared.task.outputs]
    emitted = Emitted({name: [] for name in names}, {name: [] for name in names})
    for stream, item in solution.agent(events()):
        emitted.outputs[stream].append(item)
        emitted.times[stream].append(now)
    return emitted
