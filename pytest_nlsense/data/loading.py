"""Loading a task's inputs, each at most once while its declaration and its files stay the same."""

import os
import sys
import threading
from collections.abc import Hashable, Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.data.errors import reported, source_errors
from pytest_nlsense.data.file_lookup import DataFile, find_files
from pytest_nlsense.data.items import InputItems, make_stream
from pytest_nlsense.data.readers import extension as dispatch
from pytest_nlsense.data.readers.file_source import FileSource
from pytest_nlsense.data.source import Source, SourceRequest
from pytest_nlsense.data.table import Table
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.tasks.task import Input, Task

CACHE_BYTES = 512 * 2**20
_ENTRY_BYTES = 4096


class _Plan(Struct, frozen=True):
    """Where an input's rows come from."""

    spec: Input
    request: SourceRequest
    task_name: str
    files: list[tuple[DataFile, Source]]
    source: Source | None = None  # a hook's, chosen with `use`

    def paths(self) -> list[str]:
        paths = [file.path for file, _ in self.files]
        asked: list[tuple[Source, Path | None]]
        asked = [(source, file.path) for file, source in self.files if not file.packed]
        if self.source is not None:
            asked.append((self.source, None))
        for source, path in asked:
            if not isinstance(source, FileSource):
                with source_errors(source):
                    paths += map(Path, source.files(replace(self.request, path=path)))
        return list(dict.fromkeys(map(os.path.abspath, paths)))

    def key(self, paths: list[str]) -> Hashable:
        spec, request = self.spec, self.request
        readers = [self.source] if self.source else [source for _, source in self.files]
        own = tuple(each.name if isinstance(each, FileSource) else id(each) for each in readers)
        # Two tasks that read a file alike share it, whatever they call it.
        fields = spec.fields and tuple(replace(field, description="") for field in spec.fields)
        declared = repr(replace(spec, name="", description="", items=None, fields=fields))
        builtin = self.files and all(isinstance(each, FileSource) for each in readers)
        folders = () if builtin else (request.data_dir, request.task_dir)
        members = tuple(file.member for file, _ in self.files)
        return declared, id(spec.items), own, folders, members, tuple(map(_stamp, paths))


class _Entry(Struct, frozen=True):
    result: InputItems | str  # or the fault, so that a faulty file is not read again for each case
    weight: int
    plan: _Plan  # keeps alive the objects whose ids are in the key


_cache: dict[Hashable, _Entry] = {}  # the least recently used first
_lock = threading.RLock()


def load_inputs(
    task: Task, sources: Mapping[str, Source], download: bool
) -> tuple[list[InputItems], list[str]]:
    """The task's streams, and the files that they came from."""
    streams, files, keys = [], [], set()
    with _lock:
        for spec in task.inputs:
            with reported(f"input {spec.name!r}: "):
                key, paths = _load(_plan(task, spec, sources, download))
                keys.add(key)
                if isinstance(result := _cache[key].result, str):
                    raise TaskError(result)
            streams.append(result)
            files += paths
        _evict(spare=keys)
    return streams, list(dict.fromkeys(files))


def clear_cache() -> None:
    with _lock:
        _cache.clear()


def _plan(task: Task, spec: Input, sources: Mapping[str, Source], download: bool) -> _Plan:
    data_dir = Path(os.path.abspath(task.data_dir))
    task_dir = Path(os.path.abspath(task.file)).parent if task.file else data_dir
    request = SourceRequest(spec.options, data_dir, task_dir, download=download)
    name = task.file or task.name
    if spec.path is not None:
        found = find_files(request.resolve(spec.path))
        return _Plan(spec, request, name, [(f, dispatch.source_for(f, sources)) for f in found])
    if spec.use is None:
        return _Plan(spec, request, name, [])
    if spec.use not in sources:
        raise TaskError(
            f"`use: {spec.use}` names no source. {did_you_mean(spec.use, sources, 'sources')} "
            "Plugins add sources with the hook pytest_nlsense_sources."
        )
    source = sources[spec.use]
    if isinstance(source, FileSource):
        return _Plan(spec, request, name, [(file, source) for file in source.find(request)])
    return _Plan(spec, request, name, [], source)


def _load(plan: _Plan) -> tuple[Hashable, list[str]]:
    paths = plan.paths()
    key = plan.key(paths)
    entry = _cache.pop(key, None)
    if entry is None:
        fetching = plan.source is not None and not (paths and all(map(os.path.exists, paths)))
        try:
            warnings: list[str] = []
            stream = make_stream(plan.spec, _tables(plan, warnings), warnings)
            entry = _Entry(stream, _weigh(stream), plan)
        except TaskError as error:
            if not _fault_is_in_the_files(plan):
                raise
            entry = _Entry(str(error), _ENTRY_BYTES, plan)
        if fetching:  # reading may have made the files
            paths = plan.paths()
            key = plan.key(paths)
    _cache[key] = entry
    return key, paths


def _fault_is_in_the_files(plan: _Plan) -> bool:
    """Whether it is sure to come back until one of the files changes."""
    media = any(field.type in ("image", "audio") for field in plan.spec.fields or ())
    builtin = all(isinstance(source, FileSource) for _, source in plan.files)
    return bool(plan.files) and builtin and not media


def _tables(plan: _Plan, warnings: list[str]) -> list[Table]:
    spec, request = plan.spec, plan.request
    if plan.source is not None:
        paths = plan.paths()
        folder = Path(paths[0]).parent if paths else request.data_dir
        return [dispatch.read_source(plan.source, request, spec, folder)]
    if not plan.files:
        return [dispatch.read_items(spec, f"the `items` in {plan.task_name}", request.task_dir)]
    return dispatch.read_files(plan.files, request, spec, warnings)


def _stamp(path: str) -> Hashable:
    try:
        status = os.stat(path)
    except OSError:
        return path
    return path, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def _weigh(stream: InputItems) -> int:
    """Roughly the bytes that a stream holds, from a hundred of its rows."""

    def size(value: object, depth: int) -> int:
        inner = list(value.values()) if isinstance(value, dict) else value
        nested = inner if depth and isinstance(inner, list) else []
        return sys.getsizeof(value) + 8 + sum(size(each, depth - 1) for each in nested)

    step = stream.size // 100 + 1
    columns = [*stream.columns, stream.times or []]
    return _ENTRY_BYTES + step * sum(size(cell, 10) for cells in columns for cell in cells[::step])


def _evict(spare: set[Hashable]) -> None:
    """Drop the oldest entries. The current task's own stay, or its cases would each read them."""
    held = sum(entry.weight for entry in _cache.values())
    for key in list(_cache) if held > CACHE_BYTES else ():
        if held > CACHE_BYTES and key not in spare:
            held -= _cache.pop(key).weight
