"""The interface through which every input is read, whatever its source."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_nlsense.data.source import SourceRequest
from pytest_nlsense.tasks.task import Input

if TYPE_CHECKING:
    from pytest_nlsense.data.file_lookup import DataFile
    from pytest_nlsense.data.table import Table

# A key that `nlsense new task` adds to `Input.options`. A reader may then stop early.
INFERRING = "(inferring)"


class Reader(ABC):
    """Reads a table from one file or, if `file` is None, from the request alone."""

    # True if the result, or the error, depends on nothing but the file and the input's keys.
    is_pure = False

    @property
    @abstractmethod
    def cache_key(self) -> Hashable:
        """Identify this reader in the input cache."""

    @abstractmethod
    def read_table(self, file: "DataFile | None", request: SourceRequest, spec: Input) -> "Table":
        """Read the raw rows. The caller applies `where`, `fields` and `time`."""

    def find_files(self, request: SourceRequest) -> "Sequence[DataFile | None]":
        """List the `file` arguments for `read_table`, when the reader is chosen with `use`."""
        return [None]

    def extra_paths(self, file: "DataFile | None", request: SourceRequest) -> list[Path]:
        """List any other files that `read_table` opens."""
        return []
