"""Load PIQA's validation split as a data source. The data is downloaded, not shipped.

Bisk, Zellers, Le Bras, Gao and Choi, "PIQA: Reasoning about Physical Commonsense in Natural
Language", AAAI 2020. Academic Free License 3.0.
"""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from pytest_nlsense.data.datasets.download import DataSet, DownloadFailed, download
from pytest_nlsense.data.datasets.source import DownloadedSource
from pytest_nlsense.data.source import SourceRequest
from pytest_nlsense.decoding import DecodingError, decode_text
from pytest_nlsense.errors import DataUnavailable, TaskError
from pytest_nlsense.text import count

QUESTIONS, LABELS = "valid.jsonl", "valid-labels.lst"


class _Question(Struct, frozen=True):
    goal: str
    sol1: str
    sol2: str


class PiqaSource(DownloadedSource):
    """A source of rows with `id`, `question`, `choices` and `answer` (A or B)."""

    name = "piqa"
    url = "https://yonatanbisk.com/piqa/data/"
    sha256 = {  # noqa: RUF012 - never changed in place
        QUESTIONS: "93503cc97c679e459b065c3d13e848282e44b2a25213985bed3e5d458abef72d",
        LABELS: "b4192dc3a2a0363d9d60ccf79800cbbe2f32ebb17726efdde6970e0b8131bceb",
    }

    @property
    def data_set(self) -> DataSet:
        credit = "Bisk, Zellers, Le Bras, Gao and Choi, AAAI 2020"
        return DataSet(self.name, self.url, self.sha256, "Academic Free License 3.0", credit)

    def read(self, request: SourceRequest) -> list[dict[str, Any]]:
        if request.options:
            raise TaskError(f"The source piqa takes no {next(iter(request.options))!r}. Remove it.")
        data_set = self.data_set
        folder = data_set.found_folder() or data_set.cache_folder
        if missing := data_set.missing(folder):
            absent = f"PIQA's {' and '.join(missing)} cannot be found in {folder}."
            if not request.download:
                raise DataUnavailable(f"{absent} {self._instructions(folder)}")
            if folder == data_set.user_folder:
                raise TaskError(f"{absent} {self._instructions(folder)}")
            try:
                download(data_set, missing, folder)
            except DownloadFailed as error:
                raise TaskError(f"PIQA's {error} {self._instructions(folder)}") from None
        try:
            return _read_rows(folder)
        except (TaskError, OSError) as error:
            raise TaskError(f"{error}. {self._instructions(folder)}") from None

    def _instructions(self, folder: Path) -> str:
        user = self.data_set.user_folder
        place = user or f"{folder}, or in the folder piqa/ under $NLSENSE_DATA_DIR"
        return f"Put {QUESTIONS} and {LABELS} from {self.url} in {place}."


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
