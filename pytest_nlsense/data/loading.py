"""Load a task's inputs: choose a reader for each, read its tables, cast them, and cache them."""

import os
import re
import sys
from collections.abc import Hashable, Iterator, Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.data.cache import CachedInput, InputCache
from pytest_nlsense.data.errors import EmptyFileError, as_task_errors
from pytest_nlsense.data.file_lookup import DataFile, find_files
from pytest_nlsense.data.items import InputItems, build_items
from pytest_nlsense.data.readers.base import Reader
from pytest_nlsense.data.readers.inline import InlineReader
from pytest_nlsense.data.readers.plugin_source import as_reader
from pytest_nlsense.data.source import Source, SourceRequest
from pytest_nlsense.data.table import Table
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.tasks.task import MEDIA_TYPES, Input, Task
from pytest_nlsense.text import count

_ENTRY_OVERHEAD_BYTES = 4096
_MAX_FILES_NAMED = 3
# As in release 0.1, these read a.csv.gz even if an extension claims the shorter suffix .gz.
_TEXT_FORMATS = ("csv", "tsv", "json", "jsonl")


class Sources(Mapping[str, Source]):
    """The available sources by name, and the cache of the inputs that they have read."""

    def __init__(self, sources: Mapping[str, Source], cache: InputCache | None = None) -> None:
        self._sources = dict(sources)
        self.cache = cache or InputCache()

    def __getitem__(self, name: str) -> Source:
        return self._sources[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._sources)

    def __len__(self) -> int:
        return len(self._sources)

    def reader_named(self, name: str) -> Reader:
        if name not in self:
            raise TaskError(
                f"`use: {name}` names no source. {did_you_mean(name, self, 'sources')} "
                "Plugins add sources with the hook pytest_nlsense_sources."
            )
        return as_reader(self[name])

    def reader_for(self, file: DataFile) -> Reader:
        """Choose by the longest matching suffix, preferring an extension to a built-in."""
        names = (file.name.lower(), str(file).lower())
        matches = [
            ((not isinstance(source, Reader) or source.name in _TEXT_FORMATS, len(suffix)), source)
            for source in self.values()  # the registry lists extensions first
            for suffix in source.suffixes
            if any(name.endswith(suffix.lower()) for name in names)
        ]
        if matches:
            return as_reader(max(matches, key=lambda match: match[0])[1])
        known = ", ".join(suffix for source in self.values() for suffix in source.suffixes)
        if file.name.lower().endswith(".numbers"):
            fix = "Save the sheet as CSV or xlsx."
        else:
            fix = "Name its format, as in `source: {use: csv, path: FILE}`."
        raise TaskError(
            f"{file}: no source reads such a file; the known suffixes are {known}. {fix}"
        )


class ReadPlan(Struct, frozen=True):
    """The reads that make up one input. Each yields a table."""

    spec: Input
    request: SourceRequest
    reads: list[tuple[Reader, DataFile | None]]

    @property
    def is_pure(self) -> bool:
        return all(reader.is_pure for reader, _ in self.reads)

    def paths(self) -> list[str]:
        """List every file on disk that the input is read from."""
        paths = [file.path for _, file in self.reads if file]
        for reader, file in self.reads:
            paths += reader.extra_paths(file, self.request)
        return list(dict.fromkeys(map(os.path.abspath, paths)))

    def cache_key(self, paths: list[str]) -> Hashable:
        spec, request = self.spec, self.request
        # Names and descriptions are left out, so that tasks that read a file alike share it.
        fields = spec.fields and tuple(replace(field, description="") for field in spec.fields)
        declaration = repr(replace(spec, name="", description="", items=None, fields=fields))
        readers = tuple((reader.cache_key, file and file.member) for reader, file in self.reads)
        folders = () if self.is_pure else (request.data_dir, request.task_dir)
        return declaration, id(spec.items), readers, folders, tuple(map(_file_state, paths))

    def read_tables(self, warnings: list[str]) -> list[Table]:
        """Read each table, and append its warnings to `warnings`."""
        tables: list[Table] = []
        by_file: list[tuple[str, str]] = []
        for reader, file in self.reads:
            try:
                table = reader.read_table(file, self.request, self.spec)
            except EmptyFileError:
                if not tables and file is self.reads[-1][1]:
                    raise
                by_file.append((str(file), f"{file} is empty."))
                continue
            by_file += [(table.name, warning) for warning in table.warnings]
            tables.append(table)
        warnings += _merge_warnings(by_file)
        has_files = any(file for _, file in self.reads)
        if has_files and not any(table.size for table in tables):
            warnings.append(f"{tables[0].name} has no rows.")
        return tables


def plan_reads(spec: Input, request: SourceRequest, sources: Sources, task_name: str) -> ReadPlan:
    """Find an input's files, and choose the reader for each."""
    if spec.path is not None:
        files = find_files(request.resolve(spec.path))
        return ReadPlan(spec, request, [(sources.reader_for(file), file) for file in files])
    reader = InlineReader(task_name) if spec.use is None else sources.reader_named(spec.use)
    return ReadPlan(spec, request, [(reader, file) for file in reader.find_files(request)])


def load_inputs(task: Task, sources: Sources, download: bool) -> tuple[list[InputItems], list[str]]:
    """Return the items of each of a task's inputs, and the files that they came from."""
    data_dir = Path(os.path.abspath(task.data_dir))
    task_dir = Path(os.path.abspath(task.file)).parent if task.file else data_dir
    inputs, files = [], []
    with sources.cache.for_task():
        for spec in task.inputs:
            request = SourceRequest(spec.options, data_dir, task_dir, download=download)
            with as_task_errors(f"input {spec.name!r}: "):
                plan = plan_reads(spec, request, sources, task.file or task.name)
                items, paths = _load_cached(plan, sources.cache)
            inputs.append(items)
            files += paths
    return inputs, list(dict.fromkeys(files))


def _load_cached(plan: ReadPlan, cache: InputCache) -> tuple[InputItems, list[str]]:
    paths = plan.paths()
    key = plan.cache_key(paths)
    if (entry := cache.get(key)) is None:
        had_files = paths and all(map(os.path.exists, paths))
        entry = _load(plan)
        if not had_files:  # the source may have downloaded them just now
            paths = plan.paths()
            key = plan.cache_key(paths)
    cache.store(key, entry)
    if isinstance(entry.result, str):
        raise TaskError(entry.result)
    return entry.result, paths


def _load(plan: ReadPlan) -> CachedInput:
    warnings: list[str] = []
    try:
        items = build_items(plan.spec, plan.read_tables(warnings), warnings)
    except TaskError as error:
        # Cache an error only if it is sure to recur until one of the input's files changes.
        has_media = any(field.type in MEDIA_TYPES for field in plan.spec.fields or ())
        if not plan.is_pure or has_media:
            raise
        return CachedInput(str(error), _ENTRY_OVERHEAD_BYTES, plan)
    return CachedInput(items, _estimate_bytes(items), plan)


def _merge_warnings(by_file: list[tuple[str, str]]) -> list[str]:
    """Merge the warnings of several files that differ only in their lines and cells."""
    groups: dict[str, list[tuple[str, str]]] = {}
    for name, warning in by_file:
        kind = re.sub(r"""['"].*['"]|\d[\d,]*( such rows?)?""", "", warning.removeprefix(name))
        groups.setdefault(kind, []).append((name, warning))
    lines = []
    for group in groups.values():
        if others := list(dict.fromkeys(name for name, _ in group))[1:]:
            names = ", ".join(Path(name).name for name in others[:_MAX_FILES_NAMED])
            if len(others) > _MAX_FILES_NAMED:
                names += ", ..."
            lines.append(f"{group[0][1]} Likewise in {count(len(others), 'other file')}: {names}")
        else:
            lines += [warning for _, warning in group]
    return lines


def _file_state(path: str) -> Hashable:
    try:
        status = os.stat(path)
    except OSError:
        return path
    return path, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def _estimate_bytes(items: InputItems) -> int:
    """Estimate an input's size in memory from a hundred of its rows."""

    def size(value: object, depth: int) -> int:
        inner = list(value.values()) if isinstance(value, dict) else value
        nested = inner if depth and isinstance(inner, list) else []
        return sys.getsizeof(value) + 8 + sum(size(each, depth - 1) for each in nested)

    step = items.size // 100 + 1
    columns = [*items.columns, items.times or []]
    return _ENTRY_OVERHEAD_BYTES + step * sum(
        size(cell, 10) for cells in columns for cell in cells[::step]
    )
