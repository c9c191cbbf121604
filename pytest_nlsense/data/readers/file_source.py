"""The source for a built-in file format: find its files, and pass each to the format's module."""

import importlib
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from pytest_nlsense.data.readers.base import Reader
from pytest_nlsense.data.source import Source, SourceRequest
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.tasks.task import Input

if TYPE_CHECKING:
    from pytest_nlsense.data.file_lookup import DataFile
    from pytest_nlsense.data.table import Table

Options = Mapping[str, Callable[[str, Any], None]]


class FormatModule(Protocol):
    """What the module of a file format defines."""

    # The keys that it accepts beside `use` and `path`, each with a function to validate it.
    OPTIONS: Options

    def read_table(self, file: "DataFile", spec: Input, format: str) -> "Table":
        """Read one file. `format` is the source's name, for a module that serves several."""


class FileSource(Source, Reader):
    """A file format, chosen by suffix or as `{use: NAME, path: FILE}`."""

    is_pure = True

    def __init__(
        self, name: str, suffixes: tuple[str, ...], module: str, sidecar: str = ""
    ) -> None:
        self.name, self.suffixes, self._module = name, suffixes, module
        self._sidecar = sidecar  # ends the name of a second file that may hold some of the data

    @property
    def cache_key(self) -> Hashable:
        return self.name

    def read(self, request: SourceRequest) -> Iterable[Any]:
        spec = Input(self.name, options=request.options)
        tables = (self.read_table(file, request, spec) for file in self.find_files(request))
        return [row for table in tables for row in table.rows()]

    def files(self, request: SourceRequest) -> Sequence[Path]:
        return list(dict.fromkeys(file.path for file in self.find_files(request)))

    def read_table(self, file: "DataFile | None", request: SourceRequest, spec: Input) -> "Table":
        assert file is not None
        return self._import_format().read_table(file, spec, self.name)

    def find_files(self, request: SourceRequest) -> "list[DataFile]":
        from pytest_nlsense.data.file_lookup import find_files

        validators = {"path": require_text, **self._import_format().OPTIONS}
        for key, value in request.options.items():
            if key not in validators:
                hint = did_you_mean(str(key), validators, "keys")
                raise TaskError(f"`use: {self.name}` takes no key {key!r}. {hint}")
            validators[key](key, value)
        if request.path is not None:
            return find_files(request.path)
        if "path" not in request.options:
            raise TaskError(
                f"`use: {self.name}` needs the file: `{{use: {self.name}, path: FILE}}`."
            )
        return find_files(request.resolve(str(request.options["path"])))

    def extra_paths(self, file: "DataFile | None", request: SourceRequest) -> list[Path]:
        if file is None or not self._sidecar:
            return []
        sidecar = Path(f"{file.path.resolve()}{self._sidecar}")
        return [sidecar] if sidecar.exists() else []

    def _import_format(self) -> FormatModule:
        # Imported on first use, so that a format's libraries cost nothing at startup.
        return importlib.import_module(f"{__package__}.{self._module}")


def reject_records(file: "DataFile", spec: Input) -> None:
    """Refuse the key `records`, for a format whose rows are not nested."""
    if spec.records is not None:
        raise TaskError(f"{file} is a table, and `records` is for JSON and XML. Remove that key.")


def require_text(key: str, value: Any) -> None:
    """Validate an option whose value is a non-empty string."""
    if not isinstance(value, str | Path) or not value:
        raise TaskError(f"`{key}` in `source` must be text, not {value!r}.")
