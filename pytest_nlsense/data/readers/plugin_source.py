"""Read the rows of any `Source` that implements only the public `read` and `files` methods."""

import os
from collections.abc import Hashable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pytest_nlsense.data.file_lookup import DataFile, read_bytes
from pytest_nlsense.data.jsonable import as_mapping
from pytest_nlsense.data.readers.base import Reader
from pytest_nlsense.data.records import item_location, records_table
from pytest_nlsense.data.source import Source, SourceRequest
from pytest_nlsense.data.table import Table
from pytest_nlsense.errors import TaskError, extension_errors, name_of
from pytest_nlsense.tasks.task import Input


def as_reader(source: Source) -> Reader:
    return source if isinstance(source, Reader) else ExtensionReader(source)


class ExtensionReader(Reader):
    def __init__(self, source: Source) -> None:
        self._source = source

    @property
    def cache_key(self) -> Hashable:
        return id(self._source)  # a source need not be hashable

    def extra_paths(self, file: DataFile | None, request: SourceRequest) -> list[Path]:
        if file is not None and file.is_packed:
            return []
        with self._errors():
            return list(map(Path, self._source.files(replace(request, path=file and file.path))))

    def read_table(self, file: DataFile | None, request: SourceRequest, spec: Input) -> Table:
        if file is None:
            paths = self.extra_paths(None, request)
            folder = Path(os.path.abspath(paths[0])).parent if paths else request.data_dir
            return self._read(request, spec, folder)
        claims_gzip = file.member is None and str(file).lower().endswith(
            tuple(self._source.suffixes)
        )
        if not file.is_packed or claims_gzip:
            table = self._read(replace(request, path=file.path), spec, file.path.parent)
        else:
            import tempfile

            # A source is always given a real file, so unpack this one.
            with tempfile.TemporaryDirectory(prefix="nlsense-") as temporary:
                path = Path(temporary, file.name)
                path.write_bytes(read_bytes(file))
                table = self._read(replace(request, path=path), spec, file.path.parent)
        table.name = str(file)
        return table

    def _read(self, request: SourceRequest, spec: Input, folder: Path) -> Table:
        with self._errors():
            result = self._source.read(request)
            if isinstance(result, str | bytes):
                raise TypeError(f"read() must return rows, not {type(result).__name__}")
            # Iterating over a data frame yields its column names, not its rows.
            if hasattr(result, "columns") and hasattr(result, "to_dict"):
                result = result.to_dict("records")
            rows = [result] if isinstance(result, Mapping) else list(map(_copy_row, result))
        name = f"source {self._source.name!r}"
        return records_table(name, folder, rows, spec.records, item_location, is_jsonable=False)

    def _errors(self) -> AbstractContextManager[None]:
        return extension_errors(f"the source {name_of(self._source)}", TaskError)


def _copy_row(row: Any) -> Any:
    """Copy a row, because a generator may reuse one dict for all of its rows."""
    row = as_mapping(row)
    return dict(row) if isinstance(row, Mapping) else row
