"""A task made ready for one seed: its data as programs see it, and a hash of all that it is."""

import contextlib
import hashlib
import os
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.agents.source import UnreadableSource, as_text, read_source, siblings_of
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.data.expected import read_expected
from pytest_nlsense.data.media import holder_of
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import TaskError
from pytest_nlsense.registry import Registry
from pytest_nlsense.result import Series
from pytest_nlsense.sandbox.execution import Program
from pytest_nlsense.sandbox.feed import PackedFeed, pack_feed
from pytest_nlsense.tasks.packs import Pack, builtin_pack
from pytest_nlsense.tasks.task import Streams, Task, Timeline
from pytest_nlsense.text import shown_path

PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
# A project's history and secrets, which --nlsense-path would otherwise open.
_NEVER_OPENED = (".git", ".env")

_HASHED_BYTES = 1 << 18


class PreparedTask(Struct, frozen=True, dict=True):
    task: Task
    seed: int
    timeline: Timeline
    feed: PackedFeed  # the agent's
    whole_feed: PackedFeed  # the reference's, with the hidden fields
    reference: Program | None
    written: Streams  # the outputs whose expected items are written out
    private: tuple[str, ...]
    fingerprint: str

    @cached_property
    def sketch(self) -> tuple[Series, ...]:
        """The inputs as the page plots them, which is the same for every case."""
        from pytest_nlsense.reporting.downsample import downsample_inputs

        return downsample_inputs(self.task, self.timeline)

    def visible_input(self, index: int) -> tuple[str, Any]:
        """An item of the timeline and its stream's name, with nothing that agents may not see."""
        stream, item = self.task.inputs[self.timeline.streams[index]], self.timeline.items[index]
        if stream.fields is None:
            return stream.name, item
        return stream.name, {
            field.name: f"<{field.type}>" if field.type in ("image", "audio") else item[field.name]
            for field in stream.fields
            if not field.hidden
        }


def prepare(task: Task, seed: int, registry: Registry, settings: Settings) -> PreparedTask:
    timeline = build_timeline(task, seed, registry.sources, download=settings.download)
    whole_feed = feed = pack_feed(task, timeline, with_hidden=True)
    if has_hidden_fields(task):
        feed = pack_feed(task, timeline, with_hidden=False)
    written: Streams = {}
    for output in task.outputs:
        if settings.update and output.lacks_its_file:
            written[output.name] = []
        elif output.written_out:
            written[output.name] = read_expected(output)
    reference = _reference(task, registry)
    # Less its paths, so that the hash is the same wherever the pack lies.
    declared = replace(
        task,
        **dict.fromkeys(("file", "data_dir", "reference", "solver")),
        inputs=tuple(replace(each, path=None, items=None) for each in task.inputs),
        outputs=tuple(replace(each, path=None, items=None) for each in task.outputs),
    )
    facts = (declared, seed, written, reference and program_facts(reference))
    fingerprint = digest(facts, whole_feed.payload)
    private = _private(task, timeline, whole_feed, settings)
    return PreparedTask(
        task, seed, timeline, feed, whole_feed, reference, written, private, fingerprint
    )


def has_hidden_fields(task: Task) -> bool:
    return any(field.hidden for stream in task.inputs for field in stream.fields or ())


def program(source: str, path: str | None, name: str, mode: str, registry: Registry) -> Program:
    """Source code with all that the sandbox needs to run it. `name` stands in for a path."""
    driver = str(registry.mode(mode).driver)
    is_builtin = driver.startswith(PACKAGE)
    return Program(
        source=source,
        filename=as_text(os.path.abspath(path) if path else f"<{name}>"),
        driver_file=driver,
        driver_source="" if is_builtin else read_source(driver),
        siblings=siblings_of(path) if path else (),
    )


def program_facts(program: Program) -> tuple[str, ...]:
    mode = program.driver_source or os.path.basename(program.driver_file)
    return program.source, mode, files_digest(program.siblings)


def digest(facts: object, more: bytes = b"") -> str:
    try:
        encoded = msgspec.json.encode(facts)
    except UnicodeError:
        encoded = ascii(facts).encode()
    hashed = hashlib.sha256(encoded)
    hashed.update(more)
    return hashed.hexdigest()[:32]


def files_digest(paths: Iterable[str], private: Collection[str] = ()) -> str:
    """A hash of the files that an agent could read here. A large one counts by size and time."""
    hashed = hashlib.sha256()
    for file in (file for path in paths for file in _files_under(path, private)):
        with contextlib.suppress(OSError):
            found = file.stat()
            content = (
                file.read_bytes() if found.st_size < _HASHED_BYTES else b"%d" % found.st_mtime_ns
            )
            hashed.update(b"%b %d %b" % (os.fsencode(file.name), found.st_size, content))
    return hashed.hexdigest()


def _files_under(path: str, private: Collection[str]) -> Iterator[Path]:
    if os.path.isfile(path):
        yield Path(path)
    for parent, folders, names in os.walk(path):
        if "pyvenv.cfg" in names:
            folders.clear()
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith((".", "__pycache__"))
            and os.path.join(parent, name) not in private
        )
        files = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (file for file in files if str(file) not in private and file.is_file())


def _reference(task: Task, registry: Registry) -> Program | None:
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
    return program(source, task.reference, "", registry.detect_mode(source), registry)


def _private(task: Task, timeline: Timeline, feed: PackedFeed, run: Settings) -> tuple[str, ...]:
    """What no agent may read, as real paths, none inside another."""
    folders: list[str | Path] = [
        *builtin_pack().folders,
        *Pack(Path(task.data_dir).parent).folders,
        *run.private,
    ]
    folders += [os.path.join(path, name) for path in run.paths for name in _NEVER_OPENED]
    files = [task.file, task.reference, *timeline.files, *map(holder_of, feed.media.values())]
    files += [output.path for output in task.outputs]
    if task.reference:
        files.append(os.path.join(os.path.dirname(task.reference), "__pycache__"))
    kept: list[str] = []
    for path in sorted({os.path.realpath(path) for path in {*map(str, folders), *files} if path}):
        if not any(path.startswith(outer + os.sep) for outer in kept):
            kept.append(path)
    return tuple(kept)
