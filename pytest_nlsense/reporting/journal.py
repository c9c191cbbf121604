"""Read and write the journal, `cases.jsonl`: one line of strict ASCII JSON for each case."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting.json_format import ascii_json, check_format_version, to_strict
from pytest_nlsense.result import BULKY_KEYS, FORMAT, CaseResult


class _JournalLine(CaseResult, frozen=True, kw_only=True):
    # Strict JSON cannot hold NaN or a lone surrogate. Keys that had one are repeated here in
    # Python's lenient JSON, so that re-scoring sees exactly what the agent emitted.
    verbatim: str = ""


# Indexing a journal skips the bulky keys, which make up most of its size.
_SlimJournalLine: Any = msgspec.defstruct(
    "_SlimJournalLine",
    [(key, msgspec.Raw, msgspec.Raw()) for key in BULKY_KEYS],
    bases=(_JournalLine,),
    frozen=True,
    kw_only=True,
)


class JournalEntry(NamedTuple):
    """A case without its bulky keys, and the location of its full line."""

    case: CaseResult
    path: Path
    offset: int


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(_JournalLine).decode
_decode_slim = msgspec.json.Decoder(_SlimJournalLine).decode


def slim(result: CaseResult) -> CaseResult:
    """Return `result` without its bulky keys."""
    return replace(result, outputs={}, emitted={}, expected={}, stdout="", code="", trace=None)


def encode_result(result: CaseResult) -> str:
    """Encode `result` as one line with no newline. `decode_result` is the exact inverse."""
    with suppress(UnicodeEncodeError, TypeError, RecursionError, OverflowError):
        items = [result.outputs, result.expected]
        data = _encode(items)
        read_back = msgspec.json.decode(data)  # the decoder has a lower nesting limit
        # msgspec writes NaN as null, so check the round trip if there is a null.
        if b"null" not in data or read_back == items:
            return ascii_json(_encode(result))
    return _encode_with_verbatim(result)


def _encode_with_verbatim(result: CaseResult) -> str:
    line = to_strict(result)
    changed = {
        key: value
        for key, value in asdict(result).items()
        if key
        not in ("usage", "answers", "trace", "tags", "latency", "recordings", "recordings_interval")
        and line[key] != value
    }
    with suppress(TypeError, RecursionError):
        verbatim = json.dumps(changed, default=str)
        json.loads(verbatim)  # omit it if it is nested too deeply to parse
        line["verbatim"] = verbatim
    return json.dumps(line, separators=(",", ":"))


def decode_result(text: str | bytes) -> CaseResult:
    """Decode one line. Raise ValueError if it is truncated or invalid."""
    return _parse_line(_decode, text)


def _parse_line(decode: Callable[[str | bytes], _JournalLine], text: str | bytes) -> CaseResult:
    try:
        values: dict[str, Any] = asdict(decode(text))
        if verbatim := values.pop("verbatim"):
            values |= json.loads(verbatim)
        return CaseResult(**values)
    except (msgspec.DecodeError, RecursionError, TypeError) as error:
        raise ValueError(str(error)) from None


def index_journal(*paths: Path) -> dict[str, JournalEntry]:
    """Return the last valid line for each id, skipping truncated lines and missing files."""
    entries = {}
    for path in filter(Path.is_file, paths):
        for offset, line in _lines_with_offsets(path):
            try:
                result = _parse_line(_decode_slim, line)
            except ValueError:
                check_format_version(line, path)
                continue
            if result.format > FORMAT:
                check_format_version(line, path)
            entries[result.id] = JournalEntry(slim(result), path, offset)
    return entries


def _lines_with_offsets(path: Path) -> Iterator[tuple[int, bytes]]:
    offset = 0
    with path.open("rb") as file:
        for line in file:
            yield offset, line
            offset += len(line)


class JournalReader:
    """Reads journal lines on demand, so that memory use does not grow with the run."""

    def __init__(self) -> None:
        self._files: dict[Path, BinaryIO] = {}

    def line(self, entry: JournalEntry) -> bytes:
        if entry.path not in self._files:
            self._files[entry.path] = entry.path.open("rb")
        file = self._files[entry.path]
        file.seek(entry.offset)
        return file.readline().rstrip() + b"\n"

    def result(self, entry: JournalEntry) -> CaseResult:
        """Return the entry's case with its bulky keys restored."""
        try:
            full = decode_result(self.line(entry))
        except ValueError as error:
            raise NlsenseError(
                f"The line for {entry.case.id!r} in {entry.path} is damaged ({error}). "
                "Delete that line and resume the run."
            ) from None
        return replace(entry.case, **{key: getattr(full, key) for key in BULKY_KEYS})

    def close(self) -> None:
        for file in self._files.values():
            file.close()
