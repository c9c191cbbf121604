"""Load PIQA's validation split as a data source. The data is downloaded, not shipped.

Bisk, Zellers, Le Bras, Gao and Choi, "PIQA: Reasoning about Physical Commonsense in Natural
Language", AAAI 2020. Academic Free License 3.0.
"""

import io
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from pytest_nlsense.data.source import Source, SourceRequest
from pytest_nlsense.decoding import DecodingError, decode_text
from pytest_nlsense.errors import DataUnavailable, TaskError
from pytest_nlsense.text import count

QUESTIONS, LABELS = "valid.jsonl", "valid-labels.lst"
_MAX_DOWNLOAD = 16 * 2**20


class _Question(Struct, frozen=True):
    goal: str
    sol1: str
    sol2: str


class PiqaSource(Source):
    """A source of rows with `id`, `question`, `choices` and `answer` (A or B)."""

    name = "piqa"
    url = "https://yonatanbisk.com/piqa/data/"
    sha256 = {  # noqa: RUF012 - never changed in place
        QUESTIONS: "93503cc97c679e459b065c3d13e848282e44b2a25213985bed3e5d458abef72d",
        LABELS: "b4192dc3a2a0363d9d60ccf79800cbbe2f32ebb17726efdde6970e0b8131bceb",
    }

    def read(self, request: SourceRequest) -> list[dict[str, Any]]:
        if request.options:
            raise TaskError(f"The source piqa takes no {next(iter(request.options))!r}. Remove it.")
        folder = _data_folder()
        if missing := [name for name in self.sha256 if not (folder / name).is_file()]:
            absent = f"PIQA's {' and '.join(missing)} cannot be found in {folder}."
            if not request.download:
                raise DataUnavailable(f"{absent} {self._instructions(folder)}")
            if folder == _user_folder():
                raise TaskError(f"{absent} {self._instructions(folder)}")
            for name in missing:
                self._download(name, folder)
        try:
            return _read_rows(folder)
        except (TaskError, OSError) as error:
            raise TaskError(f"{error}. {self._instructions(folder)}") from None

    def files(self, request: SourceRequest) -> Sequence[Path]:
        folders = {_user_folder(), _cache_folder()}
        paths = (folder / name for folder in folders if folder for name in self.sha256)
        return sorted(path for path in paths if path.exists())

    def _instructions(self, folder: Path) -> str:
        user = _user_folder()
        place = user or f"{folder}, or in the folder piqa/ under $NLSENSE_DATA_DIR"
        return f"Put {QUESTIONS} and {LABELS} from {self.url} in {place}."

    def _download(self, name: str, folder: Path) -> None:
        import pooch

        try:
            # pooch verifies a temporary file before renaming it, so no worker sees a partial one.
            pooch.retrieve(self.url + name, self.sha256[name], name, folder, downloader=_fetch)
        except (OSError, ValueError) as error:
            problem = f"PIQA's {name} could not be downloaded: {_describe(error)}."
            raise TaskError(f"{problem} {self._instructions(folder)}") from None


class _SizeLimitedFile(io.BufferedWriter):
    def write(self, data: Any) -> int:
        if self.tell() + len(data) > _MAX_DOWNLOAD:
            raise OSError(f"it is larger than {_MAX_DOWNLOAD // 2**20} MiB")
        return super().write(data)


def _fetch(url: str, path: Any, *_: Any, **__: Any) -> None:
    """Download with pooch, within the size limit, trusting the same certificates as the gateway."""
    import pooch

    verify = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR") or True
    with _SizeLimitedFile(io.FileIO(path, "w")) as file:
        pooch.HTTPDownloader(timeout=20, verify=verify)(url, file, None)


def _describe(error: BaseException) -> str:
    """Return the root cause of a failed download."""
    if (response := getattr(error, "response", None)) is not None:
        return f"HTTP {response.status_code}"
    if not isinstance(error, OSError):
        return "its checksum does not match the published file's"
    while cause := error.__cause__ or error.__context__:
        error = cause
    return str(error)


def _user_folder() -> Path | None:
    data_dir = os.environ.get("NLSENSE_DATA_DIR")
    return Path(data_dir).expanduser().absolute() / "piqa" if data_dir else None


def _cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("pytest-nlsense", appauthor=False) / "piqa"


def _data_folder() -> Path:
    """Return the user's folder if it has either file, and otherwise the cache folder."""
    user = _user_folder()
    if user and any((user / name).exists() for name in (QUESTIONS, LABELS)):
        return user
    return _cache_folder()


def _read_rows(folder: Path) -> list[dict[str, Any]]:
    questions, labels = _read_lines(folder / QUESTIONS), _read_lines(folder / LABELS)
    if len(questions) != len(labels) or not questions:
        raise TaskError(
            f"In {folder}, {QUESTIONS} has {count(len(questions), 'question')} "
            f"and {LABELS} has {count(len(labels), 'label')}"
        )
    decode = msgspec.json.Decoder(_Question).decode
    rows = []
    for index, ((number, line), (label_number, label)) in enumerate(
        zip(questions, labels, strict=True)
    ):
        if label not in ("0", "1"):
            raise TaskError(f"{folder / LABELS}, line {label_number}: a label is 0 or 1")
        try:
            question = decode(line)
        except msgspec.DecodeError as error:
            raise TaskError(f"{folder / QUESTIONS}, line {number}: {error}") from None
        choices = [question.sol1, question.sol2]
        answer = "AB"[int(label)]
        rows.append({"id": index, "question": question.goal, "choices": choices, "answer": answer})
    return rows


def _read_lines(path: Path) -> list[tuple[int, str]]:
    """Return the non-blank lines with their line numbers."""
    try:
        text = decode_text(path.read_bytes())
    except DecodingError as error:
        raise TaskError(f"{path}, line {error.line}: {error}") from None
    # Not `splitlines`: a question may contain U+2028.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
