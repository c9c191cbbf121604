"""PIQA's validation split as a data source. Its text is not ours to ship.

Bisk, Zellers, Le Bras, Gao and Choi, "PIQA: Reasoning about Physical Commonsense in Natural
Language", AAAI 2020. Academic Free License 3.0.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from pytest_nlsense.atomic import atomic_write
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
    """Rows of `id`, `question`, `choices` and `answer` (A or B)."""

    name = "piqa"
    url = "https://yonatanbisk.com/piqa/data/"
    sha256 = {  # noqa: RUF012 - never changed in place
        QUESTIONS: "93503cc97c679e459b065c3d13e848282e44b2a25213985bed3e5d458abef72d",
        LABELS: "b4192dc3a2a0363d9d60ccf79800cbbe2f32ebb17726efdde6970e0b8131bceb",
    }

    def read(self, request: SourceRequest) -> list[dict[str, Any]]:
        if request.options:
            raise TaskError(f"The source piqa takes no {next(iter(request.options))!r}. Remove it.")
        folder = _folder()
        if missing := [name for name in self.sha256 if not (folder / name).is_file()]:
            absent = f"PIQA's {' and '.join(missing)} cannot be found in {folder}."
            if not request.download:
                raise DataUnavailable(f"{absent} {self._where(folder)}")
            if folder == _own_folder():
                raise TaskError(f"{absent} {self._where(folder)}")
            for name in missing:
                self._download(name, folder)
        try:
            return _rows(folder)
        except (TaskError, OSError) as error:
            raise TaskError(f"{error}. {self._where(folder)}") from None

    def files(self, request: SourceRequest) -> Sequence[Path]:
        folders = {_own_folder(), _cache_folder()}
        paths = (folder / name for folder in folders if folder for name in self.sha256)
        return sorted(path for path in paths if path.exists())

    def _where(self, folder: Path) -> str:
        own = _own_folder()
        place = own or f"{folder}, or in the folder piqa/ under $NLSENSE_DATA_DIR"
        return f"Put {QUESTIONS} and {LABELS} from {self.url} in {place}."

    def _download(self, name: str, folder: Path) -> None:
        import hashlib

        import httpx

        try:
            data = bytearray()
            with httpx.stream("GET", self.url + name, follow_redirects=True, timeout=20) as reply:
                if reply.status_code != 200:
                    raise OSError(f"HTTP {reply.status_code}")
                for piece in reply.iter_bytes():
                    data += piece
                    if len(data) > _MAX_DOWNLOAD:
                        break
            if hashlib.sha256(data).hexdigest() != self.sha256[name]:
                raise OSError("its checksum is not the published file's")
            atomic_write(folder / name, bytes(data))  # other workers never see half a file
        except (OSError, httpx.HTTPError) as error:
            raise TaskError(
                f"PIQA's {name} could not be downloaded: {error}. {self._where(folder)}"
            ) from None


def _own_folder() -> Path | None:
    data_dir = os.environ.get("NLSENSE_DATA_DIR")
    return Path(data_dir).expanduser().absolute() / "piqa" if data_dir else None


def _cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("pytest-nlsense", appauthor=False) / "piqa"


def _folder() -> Path:
    """The user's own folder if it has one of the files, else the cache."""
    own = _own_folder()
    if own and any((own / name).exists() for name in (QUESTIONS, LABELS)):
        return own
    return _cache_folder()


def _rows(folder: Path) -> list[dict[str, Any]]:
    questions, labels = _lines(folder / QUESTIONS), _lines(folder / LABELS)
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


def _lines(path: Path) -> list[tuple[int, str]]:
    """The lines that hold something, with their numbers."""
    try:
        text = decode_text(path.read_bytes())
    except DecodingError as error:
        raise TaskError(f"{path}, line {error.line}: {error}") from None
    # Not `splitlines`: a question may hold U+2028.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
