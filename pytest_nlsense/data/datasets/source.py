"""Serve each public data set as a source: `source: {use: NAME, OPTION: VALUE}`."""

import importlib
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

import msgspec
from msgspec import Struct

from pytest_nlsense.data.datasets.download import DataSet
from pytest_nlsense.data.source import Source, SourceRequest
from pytest_nlsense.errors import DataUnavailable, TaskError, did_you_mean

NAMES = ("clinc150", "fsdd", "nab", "occupancy", "oxford-steps", "skab")


class NotDownloaded(DataUnavailable):
    """A public data set is not on this machine. Its tasks' cases are `skipped`."""


class Loader(Protocol):
    """What the loader module of a data set defines."""

    Options: type[Struct]  # the keys that it accepts beside `use`

    def rows(self, folder: Path, paths: Sequence[str], options: Any) -> Iterable[dict[str, Any]]:
        """Yield the rows. `paths` are the manifest's files, which are verified and in `folder`."""


class DownloadedSource(Source):
    """A source whose files `nlsense download` fetches."""

    @property
    def data_set(self) -> DataSet:
        raise NotImplementedError

    def files(self, request: SourceRequest) -> Sequence[Path]:
        return self.data_set.files_on_disk()


class PublicSource(DownloadedSource):
    def __init__(self, name: str) -> None:
        self.name = name
        self._stem = name.replace("-", "_")
        self.card = Path(__file__).with_name(f"{self._stem}.md")

    @cached_property
    def _manifest(self) -> dict[str, Any]:
        import tomllib

        return tomllib.loads(self.card.with_suffix(".toml").read_text("utf-8"))

    @property
    def commit(self) -> str:
        return str(self._manifest["commit"])

    @cached_property
    def data_set(self) -> DataSet:
        manifest = self._manifest
        url = f"https://raw.githubusercontent.com/{manifest['repository']}/{self.commit}/"
        facts = dict(re.findall(r"(?m)^\| (\w+) \| (.*) \|$", self.card.read_text("utf-8")))
        return DataSet(self.name, url, manifest["sha256"], facts["Licence"], facts["Credit"])

    def read(self, request: SourceRequest) -> Iterable[dict[str, Any]]:
        loader: Loader = importlib.import_module(f"{__package__}.{self._stem}")
        options = self._parse_options(request.options, loader.Options)
        return loader.rows(self._verified_folder(), list(self.data_set.sha256), options)

    def _parse_options(self, given: dict[str, Any], kind: type[Struct]) -> Struct:
        for key in given:
            if key not in kind.__struct_fields__:
                hint = did_you_mean(str(key), kind.__struct_fields__, "keys")
                raise TaskError(f"`use: {self.name}` takes no key {key!r}. {hint}")
        try:
            return msgspec.convert(given, kind)
        except msgspec.ValidationError as error:
            raise TaskError(f"`use: {self.name}` has an invalid key: {error}.") from None

    def _verified_folder(self) -> Path:
        folder, command = self.data_set.found_folder(), f"nlsense download {self.name}"
        if folder is None or self.data_set.missing(folder):
            raise NotDownloaded(f"The data set {self.name} is not downloaded. Run `{command}`.")
        if damaged := self.data_set.unverified(folder):
            raise TaskError(
                f"{folder / damaged[0]} is not the published file: its checksum differs. "
                f"Run `{command}` to replace it."
            )
        return folder


def public_sources() -> list[Source]:
    return [PublicSource(name) for name in NAMES]
