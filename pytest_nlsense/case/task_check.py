"""A task's own test: its reference is sound, and no lazy answer passes."""

from collections.abc import Iterator

from pytest_nlsense.case.executor import Expected, Harness
from pytest_nlsense.case.judge import score_with
from pytest_nlsense.errors import TaskError
from pytest_nlsense.result import SLACK
from pytest_nlsense.tasks.task import Streams, Task, default_threshold

SEEDS = range(5)


def check_task(task: Task, harness: Harness) -> dict[int, Streams]:
    """Raise a TaskError at the first fault. Gives what each seed expects."""
    harness.registry.metric(task.metric)
    answers = {seed: _steady_answer(task, seed, harness) for seed in SEEDS}
    if task.reference is None:
        return answers
    aligned, threshold = harness.registry.metric("aligned"), aligned_threshold(task)
    for seed, answer in answers.items():
        if not any(answer.values()):
            raise TaskError(
                f"The reference emits nothing on seed {seed}, so an agent that does nothing "
                "would pass. Use a larger sample, or data in which the event occurs."
            )
        for name, lazy in _lazy_answers(task, seed, answers):
            score = score_with(aligned, answer, lazy, task.outputs)
            if score >= threshold - SLACK:
                raise TaskError(
                    f"On seed {seed}, {name} would pass: it scores {score:.3f}, and the threshold "
                    f"is {threshold:g}. Raise the threshold, or mark a time or an id `key: true`."
                )
    return answers


def aligned_threshold(task: Task) -> float:
    """Another metric's threshold says nothing about an `aligned` score."""
    return task.threshold if task.metric == "aligned" else default_threshold(task.uses_model)


def _steady_answer(task: Task, seed: int, harness: Harness) -> Streams:
    prepared = harness.prepared(task, seed)
    answers = []
    for _ in range(2):
        found = harness.run_reference(prepared, isolated=harness.settings.isolation != "off")
        if not isinstance(found, Expected):
            raise TaskError(found)
        answers.append(found.outputs)
    for output in task.outputs:
        if answers[0][output.name] != answers[1][output.name]:
            raise TaskError(
                f"On seed {seed}, the reference gave two different outputs on {output.name!r}. "
                "It must not rest on threads, os.urandom, uuid4 or time.monotonic."
            )
    return answers[0]


def _lazy_answers(
    task: Task, seed: int, answers: dict[int, Streams]
) -> Iterator[tuple[str, Streams]]:
    right = answers[seed]
    yield "emitting nothing", {}
    twice = {name: [item for item in items for _ in range(2)] for name, items in right.items()}
    yield "emitting everything twice", twice
    repeated = {name: items[:1] * len(items) for name, items in right.items()}
    if repeated != right:
        yield "repeating the first expected item", repeated
    for other, answer in answers.items():
        if task.sample and answer != right:
            yield f"the answer for seed {other}", answer
