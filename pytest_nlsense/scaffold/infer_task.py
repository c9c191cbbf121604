"""Infer a task's inputs from the user's data files."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from pytest_nlsense.data.infer.inputs import infer_input
from pytest_nlsense.data.loading import Sources
from pytest_nlsense.data.readers.live_recording import is_recording
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.scaffold.new_task import InferredTask, has_own_times
from pytest_nlsense.scaffold.recorded_task import infer_recorded_task
from pytest_nlsense.tasks.task import Input, Output, Task

DEFAULT_OUTPUT = "results"


def infer_task(arguments: Sequence[str], output: str | None, sources: Sources) -> InferredTask:
    """Infer a task from a live run's recording, or else an input from each argument."""
    paths = [Path(os.path.abspath(os.path.expanduser(each))) for each in arguments]
    if not any(map(is_recording, paths)):
        output = DEFAULT_OUTPUT if output is None else output
        warnings: list[str] = []
        inputs = infer_inputs(arguments, output, sources, warnings)
        return InferredTask(inputs, [output], {}, warnings)
    if len(paths) > 1:
        raise NlsenseError("A recording holds all inputs of its run, so give no other --data.")
    task = infer_recorded_task(paths[0])
    if output is None and task.outputs:
        return task
    output = DEFAULT_OUTPUT if output is None else output
    _check_output(output)
    if any(stream.name == output for stream in task.inputs):
        raise NlsenseError(f"{output!r} is an input of the recording. Choose another --output.")
    return replace(task, outputs=[output])


def _check_output(output: str) -> None:
    if not output.strip() or not output.isprintable():
        raise NlsenseError(f"--output needs a name, such as alerts, and {output!r} is not one.")


def infer_inputs(
    arguments: Sequence[str], output: str, sources: Sources, warnings: list[str] | None = None
) -> tuple[Input, ...]:
    """Infer an input for each `NAME=FILE` or `FILE`, and add its guesses to `warnings`."""
    _check_output(output)
    inputs: dict[str, Input] = {}
    for argument in arguments:
        named = None if os.path.exists(argument) else re.fullmatch(r"([\w -]+)=(.+)", argument)
        path = named[2] if named else argument
        stream = infer_input(Path(os.path.expanduser(path)), sources, warnings)
        name = named[1] if named else stream.name
        if name in inputs or name == output:
            raise NlsenseError(
                f"Two streams would be named {name!r}. Give this one another name: NAME={path}"
            )
        inputs[name] = replace(stream, name=name)
    if any(map(has_own_times, inputs.values())):
        # Next to timed inputs, a file with no times is a lookup table, so it is delivered first.
        inputs = {name: replace(each, sampled=has_own_times(each)) for name, each in inputs.items()}
    if warnings is not None:
        warnings += filter(None, map(_timing_warning, inputs.values()))
    return tuple(inputs.values())


def _timing_warning(stream: Input) -> str | None:
    if not stream.sampled or has_own_times(stream):
        return None
    if name := next((field.name for field in stream.fields or () if field.type == "time"), None):
        return (
            f"{stream.name}: some rows have no {name}, so an item arrives each second. "
            f"Drop those rows, and write `time: {{field: {name}}}`."
        )
    return (
        f"{stream.name}: no column was recognised as its time, so an item arrives each second. "
        "If a field has the time, write `time: {field: NAME}`."
    )


def described_task(name: str, description: str, inputs: tuple[Input, ...], output: str) -> Task:
    """Build the task for `nlsense generate --describe`, which has no task file."""
    if not description.strip():
        raise NlsenseError('--describe needs a sentence, such as "Tell me when the pulse is high".')
    about = "A dict for each thing to report, with clearly named fields for what and when."
    return Task(
        name=name,
        agent=name,
        description=description.strip(),
        inputs=inputs,
        outputs=(Output(output, about),),
        threshold=1.0,
        data_dir=os.path.abspath("raw_data"),
    )
