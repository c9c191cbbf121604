"""The data interface: what `pytest_nlsense_sources` returns."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct


class SourceRequest(Struct, frozen=True):
    """One input's `source` key."""

    options: dict[str, Any]  # the keys beside `use`
    data_dir: Path
    task_dir: Path
    path: Path | None = None  # the file, when the source was chosen by its suffix
    download: bool = True  # False in checks: raise DataUnavailable rather than fetch

    def resolve(self, path: str) -> Path:
        """A path from the task file, by the same rule as `source:`."""
        return (self.task_dir if path.startswith(("./", "../")) else self.data_dir) / path


class Source:
    """Gives the rows of an input, for `source: {use: NAME}` or for files with its suffixes."""

    name: str
    suffixes: tuple[str, ...] = ()

    def read(self, request: SourceRequest) -> Iterable[Any]:
        """The rows, usually mappings. The task's `fields`, `where` and `time` apply afterwards."""
        raise NotImplementedError

    def files(self, request: SourceRequest) -> Sequence[Path]:
        """The files that `read` opens, so that the sandbox can keep agents out of them."""
        return [request.path] if request.path else []
