"""Check a task: its reference is deterministic, and no trivial answer passes."""

from collections.abc import Iterator
from typing import NamedTuple

from pytest_nlsense.case.check.deadlines import check_deadlines
from pytest_nlsense.case.check.media import check_media
from pytest_nlsense.case.check.recordings import check_split
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.prepared import Expected, PreparedTask, prepare, prepare_recordings
from pytest_nlsense.case.recordings import Recording
from pytest_nlsense.case.reference import run_reference
from pytest_nlsense.errors import TaskError
from pytest_nlsense.registry import Registry
from pytest_nlsense.scoring.verdict import Emitted, PassRule
from pytest_nlsense.tasks.suites import SPLITS
from pytest_nlsense.tasks.task import Task, default_threshold

SEEDS = range(5)


class CheckedSeed(NamedTuple):
    """A task's data and expected output for one seed."""

    prepared: PreparedTask
    expected: Expected


def check_task(task: Task, registry: Registry, executor: Executor) -> list[CheckedSeed]:
    """Check a task on each seed. Raise TaskError at the first problem."""
    registry.metric(task.metric)  # raises if there is no such metric
    for mode in task.modes:
        registry.mode(mode)
    if task.recordings:
        return _check_recordings(task, registry, executor)
    seeds = [_run_twice(prepare(task, n, registry, executor.settings), executor) for n in SEEDS]
    for seed in seeds:
        check_media(seed.prepared.reference_feed)
        check_deadlines(*seed)
    if task.reference is None:
        return seeds
    rule = PassRule(registry.metric("aligned"), _aligned_threshold(task), task.outputs)
    for prepared, expected in seeds:
        if not any(expected.outputs.values()):
            raise TaskError(
                f"The reference emits nothing on seed {prepared.seed}, so an agent that does "
                "nothing would pass. Use a larger sample, or data in which the event occurs."
            )
        for name, answer in _trivial_answers(task, expected, seeds):
            if (grade := rule.grade(expected, answer)).passed:
                raise TaskError(
                    f"On seed {prepared.seed}, {name} would pass: it scores {grade.score:.3f}, "
                    f"and the threshold is {grade.threshold:g}. Raise the threshold, or mark a "
                    "time or an id `key: true`."
                )
        _check_holding_fails(rule, prepared, expected)
    return seeds


def _check_recordings(task: Task, registry: Registry, executor: Executor) -> list[CheckedSeed]:
    """Check each recording on seed 0. Only a split's first recording is run twice."""
    rule = PassRule(registry.metric(task.metric), task.threshold, task.outputs)
    isolated, checked = executor.settings.isolation != "off", []
    for split in SPLITS:
        first, *others = prepare_recordings(task, 0, registry, executor.settings, split)
        own = [_run_twice(first, executor)]
        own += (CheckedSeed(x, run_reference(x, executor, isolated=isolated)) for x in others)
        for each in own:
            check_media(each.prepared.reference_feed)
            check_deadlines(*each)
        check_split(split, [Recording(*each) for each in own], rule)
        checked += own
    return checked


def _check_holding_fails(rule: PassRule, prepared: PreparedTask, expected: Expected) -> None:
    if not any(each.deadline is not None and not each.written_out for each in rule.outputs):
        return
    right = expected.outputs
    times = {name: [prepared.timeline.end] * len(items) for name, items in right.items()}
    if (grade := rule.grade(expected, Emitted(right, times))).passed:
        raise TaskError(
            f"On seed {prepared.seed}, emitting the right items only at the end of the run would "
            f"pass: it scores {grade.score:.3f}, and the threshold is {grade.threshold:g}. Shorten "
            "the deadline, use a larger sample, or remove the deadline if time does not matter."
        )


def _aligned_threshold(task: Task) -> float:
    """Return the threshold for an `aligned` score. One set for another metric does not apply."""
    return task.threshold if task.metric == "aligned" else default_threshold(task.uses_model)


def _run_twice(prepared: PreparedTask, executor: Executor) -> CheckedSeed:
    isolated = executor.settings.isolation != "off"
    first, second = (run_reference(prepared, executor, isolated=isolated) for _ in range(2))
    for output in prepared.task.outputs:
        if first.outputs[output.name] != second.outputs[output.name]:
            raise TaskError(
                f"On seed {prepared.seed}, the reference gave two different outputs on "
                f"{output.name!r}. It must not depend on os.urandom, secrets or uuid4."
            )
    return CheckedSeed(prepared, first)


def _trivial_answers(
    task: Task, expected: Expected, seeds: list[CheckedSeed]
) -> Iterator[tuple[str, Emitted]]:
    right = expected.outputs
    # A batch agent could give these answers, so time counts only where no field is compared.
    by_time = [
        each.name for each in task.outputs if each.fields == () and each.deadline is not None
    ]

    def due_times(answer: Expected, copies: int = 1) -> dict[str, list[float]]:
        return {name: sorted(answer.windows[name].due * copies) for name in by_time}

    yield "emitting nothing", Emitted({})
    twice = {name: [item for item in items for _ in range(2)] for name, items in right.items()}
    yield "emitting everything twice", Emitted(twice, due_times(expected, 2))
    repeated = {name: items[:1] * len(items) for name, items in right.items()}
    if repeated != right:
        yield "repeating the first expected item", Emitted(repeated)
    for other in seeds:
        if task.sample and other.expected.outputs != right:
            yield (
                f"the answer for seed {other.prepared.seed}",
                Emitted(other.expected.outputs, due_times(other.expected)),
            )
