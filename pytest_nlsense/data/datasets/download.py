"""Locate, verify and download the files of a public data set."""

import hashlib
import io
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from pytest_nlsense.errors import TaskError

_MAX_FILE_BYTES = 16 * 2**20
_CONCURRENCY = 8


class DownloadFailed(TaskError):
    """A file could not be downloaded. Nothing of it was kept."""


class DataSet(Struct, frozen=True):
    name: str
    url: str  # a file's address is this, followed by its path
    sha256: Mapping[str, str]  # by path
    licence: str
    credit: str

    @property
    def user_folder(self) -> Path | None:
        data_dir = os.environ.get("NLSENSE_DATA_DIR")
        return Path(data_dir).expanduser().absolute() / self.name if data_dir else None

    @property
    def cache_folder(self) -> Path:
        return cache_root() / self.name

    def found_folder(self) -> Path | None:
        """Return the first of the user's folder and the cache folder that has any of the files."""
        for folder in filter(None, (self.user_folder, self.cache_folder)):
            if any(os.path.exists(folder / path) for path in self.sha256):
                return folder
        return None

    def files_on_disk(self) -> list[Path]:
        folders = filter(None, dict.fromkeys((self.user_folder, self.cache_folder)))
        paths = (folder / path for folder in folders for path in self.sha256)
        return [path for path in paths if os.path.exists(path)]

    def missing(self, folder: Path) -> list[str]:
        return [path for path in self.sha256 if not os.path.isfile(folder / path)]

    def unverified(self, folder: Path) -> list[str]:
        """List the files that are missing, unreadable or not the published ones."""
        return [path for path, wanted in self.sha256.items() if _sha256(folder / path) != wanted]


def cache_root() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("pytest-nlsense", appauthor=False)


def download(
    data_set: DataSet,
    paths: Sequence[str],
    folder: Path,
    mirror: str | None = None,
    on_file: Callable[[], None] = lambda: None,
) -> None:
    """Download these files into `folder`. Raise DownloadFailed for the first that fails.

    A mirror has the layout of $NLSENSE_DATA_DIR. It defaults to $NLSENSE_MIRROR.
    """
    from concurrent.futures import ThreadPoolExecutor

    import pooch

    mirror = mirror or os.environ.get("NLSENSE_MIRROR")
    base = f"{mirror.rstrip('/')}/{data_set.name}/" if mirror else data_set.url

    def retrieve(path: str) -> None:
        target, wanted = folder / path, data_set.sha256[path]
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            # pooch verifies a temporary file before renaming it, so no reader sees a partial one.
            pooch.retrieve(base + path, wanted, target.name, target.parent, downloader=_fetch)
        except (OSError, ValueError, ImportError) as error:
            raise DownloadFailed(f"{path} could not be downloaded: {_describe(error)}.") from None
        on_file()

    pool = ThreadPoolExecutor(_CONCURRENCY)
    try:
        list(pool.map(retrieve, paths))
    finally:
        pool.shutdown(cancel_futures=True)


class _SizeLimitedFile(io.BufferedWriter):
    def write(self, data: Any) -> int:
        if self.tell() + len(data) > _MAX_FILE_BYTES:
            raise OSError(f"it is larger than {_MAX_FILE_BYTES // 2**20} MiB")
        return super().write(data)


def _fetch(url: str, path: Any, *_: Any, **__: Any) -> None:
    """Download with pooch, within the size limit, trusting the same certificates as the gateway."""
    import pooch

    verify = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR") or True
    os.unlink(path)  # only its owner could read it, and a data folder may be shared
    with _SizeLimitedFile(io.FileIO(path, "x")) as file:
        pooch.HTTPDownloader(timeout=20, verify=verify)(url, file, None)


def _describe(error: BaseException) -> str:
    """Return the root cause of a failed download."""
    if (response := getattr(error, "response", None)) is not None:
        return f"HTTP {response.status_code}"
    if type(error) is ValueError:
        return "its checksum does not match the published file's"
    if "SOCKS support" in str(error):
        return "a SOCKS proxy is set, which needs `pip install pysocks`"
    while cause := error.__cause__ or error.__context__:
        error = cause
    return str(error).rstrip(".")


def _sha256(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
