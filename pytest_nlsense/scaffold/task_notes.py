"""Write a workspace's notes on a task: the scores to aim for, and what its labels mean.

They come from the task file alone, so no test recording can change them.
"""

from typing import Any

from pytest_nlsense.tasks.task import ARRIVAL_FIELD, STORED_DUE, Task
from pytest_nlsense.text import one_line

_IN_THE_README = (ARRIVAL_FIELD, STORED_DUE)
_BASELINES = {
    "lazy": "The best answer that reads no sensor",
    "published": "A published answer",
    "solution": "The solution by the task's author",
}


def task_notes(task: Task, document: dict[str, Any]) -> str:
    """Write the notes. `document` is the task's copy, with only the fields that may be shown."""
    blocks = [f"# Notes: {task.name}", f"A score of {task.threshold:g} or more passes."]
    if task.baselines:
        scope = "the test recordings" if task.recordings else "the data that is judged"
        lines = (
            f"- `{one_line(name)}`: {score:g}. {_BASELINES.get(name, 'Another answer')}."
            for name, score in task.baselines.items()
        )
        blocks += [f"For comparison, these are scores on {scope}:", "\n".join(lines)]
    for key, title in (("inputs", "the input"), ("outputs", "the expected items of")):
        for name, stream in document[key].items():
            if hidden := _hidden_field_lines(stream.get("fields") or {}):
                blocks += [f"## Hidden fields in {title} `{name}`", "\n".join(hidden)]
    return "\n\n".join(blocks) + "\n"


def _hidden_field_lines(fields: dict[str, Any]) -> list[str]:
    return [
        f"- `{name}` ({keys['type']}): {_description(keys)}"
        for name, keys in fields.items()
        if isinstance(keys, dict) and keys.get("hidden") and name not in _IN_THE_README
    ]


def _description(keys: dict[str, Any]) -> str:
    return " ".join(str(keys.get("description") or "not described").split())
