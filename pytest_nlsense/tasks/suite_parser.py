"""Parse and validate the task keys `suite`, `modes`, `recordings` and `baselines`."""

from msgspec.structs import replace

from pytest_nlsense.tasks.section import Section
from pytest_nlsense.tasks.suites import SUITES
from pytest_nlsense.tasks.task import Input, Recordings, Task

RECORDINGS_KEYS = ("by", "practice")
_PERCEPTION_MODES = ("listener", "stream", "function")


def with_suite_keys(task: Task, top: Section) -> Task:
    """Return `task` with these keys of its file applied."""
    suite = top.choice("suite", SUITES) or "core"
    task = replace(task, suite=suite, modes=_modes(top, suite), baselines=_baselines(top))
    if "recordings" not in top:
        return task
    recordings = _recordings(top)
    if all(stream.is_table for stream in task.inputs):
        top.fail("recordings", "splits the timed inputs, and every input is a table.")
    inputs = tuple(_split_input(stream, recordings.by, top) for stream in task.inputs)
    return replace(task, recordings=recordings, inputs=inputs)


def _modes(top: Section, suite: str) -> tuple[str, ...]:
    modes = tuple(dict.fromkeys(name.lower() for name in top.text_list("modes")))
    if "modes" in top and not modes:
        top.fail("modes", "is empty. Name a mode, or leave the key out.")
    if suite != "perception":
        return modes
    if "batch" in modes:
        top.fail("modes", "a perception task takes no batch agent, which could see the future.")
    return modes or _PERCEPTION_MODES


def _baselines(top: Section) -> dict[str, float]:
    if "baselines" not in top:
        return {}
    section = top.section("baselines", "a mapping, {NAME: SCORE}")
    scores = {name: section.number(name, allow_zero=True, maximum=1) for name in section.data}
    return {str(name): score for name, score in scores.items() if score is not None}


def _recordings(top: Section) -> Recordings:
    section = top.section("recordings", "{by: COLUMN, practice: [VALUE, ...]}")
    section.check_keys(RECORDINGS_KEYS)
    section.require("by", "COLUMN")
    section.require("practice", "[VALUE, ...]")
    if not (practice := section.text_list("practice")):
        section.fail("practice", "is empty. Name the recordings that an agent's author may see.")
    return Recordings((section.text("by") or "").strip(), tuple(map(str.strip, practice)))


def _split_input(stream: Input, by: str, top: Section) -> Input:
    if stream.is_table:
        return stream
    if by == "file" and stream.items is not None:
        top.fail("recordings", f"is `by: file`, but the input {stream.name!r} has no files.")
    for field in stream.fields or () if by != "file" else ():
        if not field.hidden and by.casefold() in map(str.casefold, (field.name, *field.columns)):
            top.fail(
                "recordings",
                f"an agent may not see the column {by!r}. Remove the field {field.name!r} from "
                f"the input {stream.name!r}, or mark it `hidden: true`.",
            )
    return replace(stream, recording_by=by)
