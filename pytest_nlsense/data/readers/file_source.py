"""The sources that come with the package: CSV, TSV, JSON and JSON Lines files."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pytest_nlsense.data.source import Source, SourceRequest
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.tasks.task import Input

if TYPE_CHECKING:
    from pytest_nlsense.data.file_lookup import DataFile


class FileSource(Source):
    """Chosen by suffix, or as `{use: NAME, path: FILE}`, which also takes `encoding`."""

    def __init__(self, name: str, suffixes: tuple[str, ...], delimiter: str = "") -> None:
        self.name, self.suffixes, self.delimiter = name, suffixes, delimiter

    def read(self, request: SourceRequest) -> Iterable[Any]:
        from pytest_nlsense.data.readers.extension import read_file

        spec = Input(self.name, options=request.options)
        return [row for file in self.find(request) for row in read_file(file, self, spec).rows()]

    def files(self, request: SourceRequest) -> Sequence[Path]:
        return list(dict.fromkeys(file.path for file in self.find(request)))

    def find(self, request: SourceRequest) -> "list[DataFile]":
        from pytest_nlsense.data.file_lookup import find_files

        known = ["path", "encoding", *(["delimiter", "header"] if self.delimiter else [])]
        for key, value in request.options.items():
            if key not in known:
                hint = did_you_mean(str(key), known, "keys")
                raise TaskError(f"`use: {self.name}` takes no key {key!r}. {hint}")
            if key == "header":
                _check_header(value)
            elif not isinstance(value, str | Path) or not value:
                raise TaskError(f"`{key}` beside `use: {self.name}` must be text, not {value!r}.")
            if key == "delimiter" and (len(str(value)) != 1 or value in ('"', "\r", "\n")):
                raise TaskError(
                    f'`delimiter` must be one character, as in ";" or "\\t": {value!r}.'
                )
        if request.path is not None:
            return find_files(request.path)
        if "path" not in request.options:
            raise TaskError(
                f"`use: {self.name}` needs the file: `{{use: {self.name}, path: FILE}}`."
            )
        return find_files(request.resolve(str(request.options["path"])))


def _check_header(names: Any) -> None:
    is_list = isinstance(names, list | tuple) and bool(names)
    if not is_list or not all(isinstance(name, str) and name.isprintable() for name in names):
        raise TaskError(
            "`header` names the columns of a file that has no header, as in `header: [at, bpm]`. "
            f"It must be a list of text, not {names!r}."
        )


def builtin_sources() -> list[Source]:
    return [
        FileSource("csv", (".csv",), ","),
        FileSource("tsv", (".tsv", ".tab"), "\t"),
        FileSource("json", (".json", ".geojson")),
        FileSource("jsonl", (".jsonl", ".ndjson")),
    ]
