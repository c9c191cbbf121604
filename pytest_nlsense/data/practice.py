"""Load a task's practice data: the timeline that briefs show and that trial runs use."""

from pytest_nlsense.data.loading import Sources
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import DataUnavailable
from pytest_nlsense.tasks.brief import Brief, make_brief
from pytest_nlsense.tasks.task import Task

# Runs are scored on seed 0 and the seeds of --nlsense-seed, so authors get a different one.
PRACTICE_SEED = 7919


def load_brief(task: Task, sources: Sources) -> Brief:
    """Build a task's brief from its practice data, without downloading anything.

    Raises TaskError if the task's data is invalid.
    """
    try:
        timeline = build_timeline(task, PRACTICE_SEED, sources, download=False)
    except DataUnavailable:
        timeline = None
    return make_brief(task, timeline)
