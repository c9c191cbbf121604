"""`cases.jsonl`: a result as one line of strict ASCII JSON, and reading such lines back."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting.json_format import ascii_json, refuse_newer, strict
from pytest_nlsense.result import BULKY_KEYS, FORMAT, CaseResult


class _Line(CaseResult, frozen=True, kw_only=True):
    # Strict JSON has no NaN and no lone surrogate. The keys that held one are repeated here,
    # in Python's dialect, so that re-scoring sees just what the agent emitted.
    verbatim: str = ""


# Indexing a journal skips the bulky keys, which are nearly all of it.
_SlimLine: Any = msgspec.defstruct(
    "_SlimLine",
    [(key, msgspec.Raw, msgspec.Raw()) for key in BULKY_KEYS],
    bases=(_Line,),
    frozen=True,
    kw_only=True,
)


class JournalEntry(NamedTuple):
    """A case less its bulky keys, and where its whole line starts."""

    case: CaseResult
    path: Path
    offset: int


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(_Line).decode
_decode_slim = msgspec.json.Decoder(_SlimLine).decode


def slim(result: CaseResult) -> CaseResult:
    """`result` less its bulky keys."""
    return replace(result, outputs={}, expected={}, stdout="", code="", trace=None)


def encode_result(result: CaseResult) -> str:
    """One line, with no line end. `decode_result` gives the result back unchanged."""
    with suppress(UnicodeEncodeError, TypeError, RecursionError, OverflowError):
        items = [result.outputs, result.expected]
        data = _encode(items)
        read_back = msgspec.json.decode(data)  # writing can go deeper than reading
        # msgspec writes NaN as null, so a null is worth a second look.
        if b"null" not in data or read_back == items:
            return ascii_json(_encode(result))
    return _encode_with_verbatim(result)


def _encode_with_verbatim(result: CaseResult) -> str:
    line = strict(result)
    changed = {
        key: value
        for key, value in asdict(result).items()
        if key not in ("usage", "trace", "tags") and line[key] != value
    }
    with suppress(TypeError, RecursionError):
        verbatim = json.dumps(changed, default=str)
        json.loads(verbatim)  # leave out what is too deep to be read back
        line["verbatim"] = verbatim
    return json.dumps(line, separators=(",", ":"))


def decode_result(text: str | bytes) -> CaseResult:
    """The result on one line. Raises ValueError if it is not a whole one."""
    return _result(_decode, text)


def _result(decode: Callable[[str | bytes], _Line], text: str | bytes) -> CaseResult:
    try:
        values: dict[str, Any] = asdict(decode(text))
        if verbatim := values.pop("verbatim"):
            values |= json.loads(verbatim)
        return CaseResult(**values)
    except (msgspec.DecodeError, RecursionError, TypeError) as error:
        raise ValueError(str(error)) from None


def index_journal(*paths: Path) -> dict[str, JournalEntry]:
    """The last whole line for each id. Torn lines, and files that do not exist, are passed over."""
    entries = {}
    for path in filter(Path.is_file, paths):
        for offset, line in _lines(path):
            try:
                result = _result(_decode_slim, line)
            except ValueError:
                refuse_newer(line, path)
                continue
            if result.format > FORMAT:
                refuse_newer(line, path)
            entries[result.id] = JournalEntry(slim(result), path, offset)
    return entries


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    offset = 0
    with path.open("rb") as file:
        for line in file:
            yield offset, line
            offset += len(line)


class JournalReader:
    """Fetches the lines of entries one at a time, so that memory stays flat."""

    def __init__(self) -> None:
        self._files: dict[Path, BinaryIO] = {}

    def line(self, entry: JournalEntry) -> bytes:
        if entry.path not in self._files:
            self._files[entry.path] = entry.path.open("rb")
        file = self._files[entry.path]
        file.seek(entry.offset)
        return file.readline().rstrip() + b"\n"

    def result(self, entry: JournalEntry) -> CaseResult:
        """The entry's case with the bulky keys of its line."""
        try:
            whole = decode_result(self.line(entry))
        except ValueError as error:
            raise NlsenseError(
                f"The line for {entry.case.id!r} in {entry.path} is damaged ({error}). "
                "Delete that line and resume the run."
            ) from None
        return replace(entry.case, **{key: getattr(whole, key) for key in BULKY_KEYS})

    def close(self) -> None:
        for file in self._files.values():
            file.close()
