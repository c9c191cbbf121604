"""Decide which failures can be shrunk. Every run imports this, so it is kept apart."""

from pytest_nlsense.result import CaseResult
from pytest_nlsense.tasks.task import Task

FAILED = ("mismatch", "error", "limit")


def can_recompute(task: Task) -> bool:
    """Check whether the reference can tell the right output for a part of the inputs."""
    is_written_out = any(output.written_out for output in task.outputs)
    return not (is_written_out or _has_labels(task))


def why_not_shrinkable(task: Task, result: CaseResult) -> str | None:
    """Return the reason why this failed case cannot be shrunk, if there is one."""
    if not task.takes_mode(result.mode):
        return "the agent was not run."
    if result.status == "limit" and "deadlock" not in result.message.partition("\n")[0]:
        return "whether a run exceeds a limit depends on the amount of data, and on the machine."
    if result.status == "mismatch" and _has_labels(task):
        return (
            "this task's labels describe whole recordings, and no agent matches them all. A few "
            "items would not show what is wrong, so only its errors are shrunk."
        )
    if result.split == "test":
        return "the test recordings are never copied to a file. Add --nlsense-split practice."
    if result.status == "mismatch" and not can_recompute(task):
        return (
            "the task's expected items are written out, so the right output for fewer inputs is "
            "unknown. That needs a reference."
        )
    return None


def _has_labels(task: Task) -> bool:
    return task.suite == "perception" or task.recordings is not None
