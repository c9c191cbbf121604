"""Prepare a task for one seed: load and pack its data, and read its reference."""

import os
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.agents.source import UnreadableSource, as_text, read_source, siblings_of
from pytest_nlsense.case.deadlines import require_due_times
from pytest_nlsense.case.fingerprint import PACKAGE_DIR, digest, program_identity
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.data.expected import read_expected
from pytest_nlsense.data.media import containing_file
from pytest_nlsense.data.recordings import group_expected
from pytest_nlsense.data.timeline import build_timelines, recording_names
from pytest_nlsense.errors import TaskError
from pytest_nlsense.registry import Registry
from pytest_nlsense.result import Series
from pytest_nlsense.sandbox.execution import Program
from pytest_nlsense.sandbox.feed import PackedFeed, pack_feed
from pytest_nlsense.scoring.verdict import Emitted
from pytest_nlsense.tasks.packs import Pack, builtin_pack
from pytest_nlsense.tasks.suites import Split
from pytest_nlsense.tasks.task import MEDIA_TYPES, Streams, Task, Timeline
from pytest_nlsense.text import shown_path

# A project's history and secrets, which --nlsense-path would otherwise expose.
_ALWAYS_PRIVATE = (".git", ".env")


class Expected(Emitted, frozen=True):
    """A task's expected output. `causes` has the index of the input that led to each item."""

    causes: dict[str, list[int]] = msgspec.field(default_factory=dict)


class PreparedTask(Struct, frozen=True, dict=True):
    """Everything that the cases of one task and seed share."""

    task: Task
    seed: int
    timeline: Timeline
    feed: PackedFeed  # for agents: without the hidden fields
    reference_feed: PackedFeed
    reference: Program | None
    stored_outputs: Streams  # expected items that come from the task file or an output file
    private: tuple[str, ...]  # paths that agents cannot read
    fingerprint: str
    shows_media_paths: bool = False

    @cached_property
    def sketch(self) -> tuple[Series, ...]:
        """The inputs, downsampled for the plots in the HTML report."""
        from pytest_nlsense.reporting.downsample import downsample_inputs

        return downsample_inputs(self.task, self.timeline)

    def visible_input(self, index: int) -> tuple[str, Any]:
        """Return a timeline item's stream name, and the item without its hidden fields."""
        stream, item = self.task.inputs[self.timeline.streams[index]], self.timeline.items[index]
        if stream.fields is None:
            return stream.name, item
        return stream.name, {
            field.name: f"<{field.type}>" if field.type in MEDIA_TYPES else item[field.name]
            for field in stream.fields
            if not field.hidden
        }


def prepare(task: Task, seed: int, registry: Registry, settings: Settings) -> PreparedTask:
    """Prepare a task or, if it has recordings, the first practice one, which anyone may see."""
    return next(_prepare_each(task, seed, registry, settings, "practice"))


def prepare_recordings(
    task: Task, seed: int, registry: Registry, settings: Settings, split: Split
) -> list[PreparedTask]:
    """Prepare each recording of a split. A task with no recordings is a single one."""
    return list(_prepare_each(task, seed, registry, settings, split))


def _prepare_each(
    task: Task, seed: int, registry: Registry, settings: Settings, split: Split
) -> Iterator[PreparedTask]:
    timelines = build_timelines(task, seed, registry.sources, split, download=settings.download)
    first = next(timelines)
    stored, reference = _read_stored(task, settings), _read_reference(task, registry)
    grouped = {}
    if task.recordings and stored:
        by, names = task.recordings.by, recording_names(task, registry.sources)
        grouped = {key: group_expected(key, items, by, names) for key, items in stored.items()}
    for timeline in chain([first], timelines):
        if timeline.recording is not None:
            stored = {key: groups[timeline.recording] for key, groups in grouped.items()}
        yield _pack(task, seed, timeline, stored, reference, settings)


def _read_stored(task: Task, settings: Settings) -> Streams:
    stored: Streams = {}
    for output in task.outputs:
        if settings.update and output.lacks_its_file:
            stored[output.name] = []
        elif output.written_out:
            stored[output.name] = read_expected(output)
    return stored


def _pack(
    task: Task,
    seed: int,
    timeline: Timeline,
    stored: Streams,
    reference: Program | None,
    settings: Settings,
) -> PreparedTask:
    reference_feed = feed = pack_feed(task, timeline, with_hidden=True)
    if has_hidden_fields(task):
        feed = pack_feed(task, timeline, with_hidden=False)
    # Leave out the paths, so that moving the pack does not change the hash.
    declared = replace(
        task,
        **dict.fromkeys(("file", "data_dir", "reference", "solver")),
        inputs=tuple(replace(each, path=None, items=None) for each in task.inputs),
        outputs=tuple(replace(each, path=None, items=None) for each in task.outputs),
    )
    identity = (declared, seed, stored, reference and program_identity(reference))
    fingerprint = digest(identity, reference_feed.payload)
    private = _private_paths(task, timeline, reference_feed, settings)
    shared = task, seed, timeline, feed, reference_feed, reference, stored, private
    return PreparedTask(*shared, fingerprint, settings.shows_media_paths)


def has_hidden_fields(task: Task) -> bool:
    return any(field.hidden for stream in task.inputs for field in stream.fields or ())


def program(source: str, path: str | None, name: str, mode: str, registry: Registry) -> Program:
    """Bundle source code with its mode's driver. Tracebacks show `name` if there is no path."""
    driver = str(registry.mode(mode).driver)
    is_builtin = driver.startswith(PACKAGE_DIR)
    return Program(
        source=source,
        filename=as_text(os.path.abspath(path) if path else f"<{name}>"),
        driver_file=driver,
        driver_source="" if is_builtin else read_source(driver),
        siblings=siblings_of(path) if path else (),
    )


def _read_reference(task: Task, registry: Registry) -> Program | None:
    if task.reference is None:
        return None
    shown = shown_path(task.reference)
    if not os.path.exists(task.reference):
        raise TaskError(
            f"The task {task.name} has no reference: {shown} does not exist. Write it, or give "
            "each output its expected `items`, or a `source` for --nlsense-update to fill."
        )
    try:
        source = read_source(task.reference)
    except UnreadableSource as error:
        raise TaskError(f"The reference {shown} is unusable: {error}") from None
    mode = registry.detect_mode(source)
    require_due_times(task, mode)
    return program(source, task.reference, "", mode, registry)


def _private_paths(
    task: Task, timeline: Timeline, feed: PackedFeed, run: Settings
) -> tuple[str, ...]:
    """List the real paths that agents must not read, leaving out those inside another."""
    folders: list[str | Path] = [
        *builtin_pack().folders,
        *Pack(Path(task.data_dir).parent).folders,
        *run.private,
    ]
    folders += [os.path.join(path, name) for path in run.paths for name in _ALWAYS_PRIVATE]
    files = [task.file, task.reference, *timeline.files, *map(containing_file, feed.media.values())]
    files += [output.path for output in task.outputs]
    if task.reference:
        files.append(os.path.join(os.path.dirname(task.reference), "__pycache__"))
    kept: list[str] = []
    for path in sorted({os.path.realpath(path) for path in {*map(str, folders), *files} if path}):
        if not any(path.startswith(outer + os.sep) for outer in kept):
            kept.append(path)
    return tuple(kept)
