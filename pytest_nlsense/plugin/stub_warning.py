"""Warn about a case that an agent would pass by doing nothing."""

from pytest_nlsense.result import CaseResult
from pytest_nlsense.tasks.catalog import Catalog
from pytest_nlsense.tasks.task import Task
from pytest_nlsense.text import printable


def stub_warning(task: Task, result: CaseResult, catalog: Catalog) -> str | None:
    if result.status != "passed" or not result.expected or any(result.expected.values()):
        return None
    if task.reference is not None:
        cause = f"its reference emits nothing on seed {result.seed}"
        fix = "Use data in which the event occurs."
    elif any(each.agent == task.agent and each.name != task.name for each in catalog.tasks()):
        return None  # one of an agent's scenarios may well expect silence
    else:
        cause = "it expects nothing"
        fix = f"Add a task with `agent: {task.agent}` that expects an item."
    return printable(f"An agent that does nothing passes {task.name}, because {cause}. {fix}")
