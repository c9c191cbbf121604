"""The public interface for data sources, which `pytest_nlsense_sources` returns."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct


class SourceRequest(Struct, frozen=True):
    """The `source` key of one input."""

    options: dict[str, Any]  # the keys beside `use`
    data_dir: Path
    task_dir: Path
    path: Path | None = None  # the file, when the source was chosen by its suffix
    download: bool = True  # False in checks: raise DataUnavailable rather than fetch

    def resolve(self, path: str) -> Path:
        """Resolve a path from the task file, by the same rule as `source:`."""
        return (self.task_dir if path.startswith(("./", "../")) else self.data_dir) / path


class Source:
    """Provides an input's rows, for `source: {use: NAME}` or for files with its suffixes."""

    name: str
    suffixes: tuple[str, ...] = ()

    def read(self, request: SourceRequest) -> Iterable[Any]:
        """Return the rows, usually mappings. `fields`, `where` and `time` apply afterwards."""
        raise NotImplementedError

    def files(self, request: SourceRequest) -> Sequence[Path]:
        """List the files that `read` opens, so that the sandbox can hide them from agents."""
        return [request.path] if request.path else []
