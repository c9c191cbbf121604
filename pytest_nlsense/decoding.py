"""Decode the text files that users provide: data files, task files, templates and agents."""

import codecs
import re
import warnings

# Without this limit, chardet takes short Western files for Thai, Chinese or Central European.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
    "cp1252",
)  # fmt: skip

# Almost any bytes are valid Windows-1252, and chardet's confidence is the same for German as for
# Cyrillic, so other code pages are refused by what they would decode to.
_NOT_WINDOWS_1252 = rb"""(?x)
    [\x81\x8d\x8f\x90\x9d]                             # undefined bytes
  | (?!\xa0\xa0|\x96\x96|\x97\x97) [\x80-\xff]{4}      # a non-Latin word, not an indent or dashes
  | \x83.\x83                                          # Shift JIS katakana
  | [A-Za-z] [\x82-\x84\x86-\x8a\x8e\x9f] [a-z]        # a Mac Roman or DOS accent inside a word
"""


class DecodingError(UnicodeError):
    """The bytes are not text in a supported encoding. The caller adds the file name and the fix."""

    def __init__(self, problem: str, line: int, encoding: str = "cp1252") -> None:
        super().__init__(f"the text is {problem}")
        self.line = line
        self.encoding = encoding  # the one that was tried


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, or raise DecodingError."""
    return to_utf8(data).decode()


def decode_or_warn(data: bytes, file_name: str) -> str:
    """Decode a task file or a template. Release 0.1 opened these in any code page."""
    try:
        return decode_text(data)
    except DecodingError as error:
        warnings.warn(
            f"{file_name}:{error.line}: {error}, so some letters are wrong. Save it as UTF-8.",
            stacklevel=1,
        )
        return data.decode(error.encoding, "replace")


def to_utf8(data: bytes, encoding: str | None = None) -> bytes:
    """Convert to UTF-8 without byte-order marks. `encoding` overrides detection."""
    # Loading chardet takes about 0.1 s, which plain UTF-8 should not pay.
    if encoding is None and (b"\0" in data.rstrip(b"\0")[:200] or not _is_utf8(data)):
        encoding = _detect(data)
        if not encoding.startswith(("utf-16", "utf-32")):
            lines = _strip_boms(data).splitlines(keepends=True)
            return b"".join(_convert_line(line, number) for number, line in enumerate(lines, 1))
    if encoding is not None:
        try:
            data = data.decode(encoding).encode()
        except UnicodeError as error:
            line = data[: getattr(error, "start", 0)].count(b"\n") + 1
            raise DecodingError(f"not valid {encoding} ({error})", line, encoding) from None
    return _strip_boms(data)


def _detect(data: bytes) -> str:
    # chardet misses short UTF-16 files that have no byte-order mark, or swaps their byte order.
    if re.match(rb"([^\0]\0){2}|(\0[^\0]){2}", data):
        return "utf-16-le" if data[0] else "utf-16-be"
    import chardet

    # A logger's final padding would make an 8-bit file look like UTF-16.
    if b"\0" not in (unpadded := data.rstrip(b"\0")):
        data = unpadded
    result = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=len(data), compat_names=False
    )
    return result["encoding"] or "binary"


def _convert_line(line: bytes, number: int) -> bytes:
    """Convert one line, since rows that another program appended may be in the other encoding."""
    if _is_utf8(line):
        return line
    if re.search(_NOT_WINDOWS_1252, line):
        raise DecodingError("neither UTF-8 nor Windows-1252", number)
    return line.decode("cp1252").encode()


def _is_utf8(data: bytes) -> bool:
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeDecodeError:
        return False


def _strip_boms(data: bytes) -> bytes:
    """Remove the mark at the start of the file, and of each file that was appended to it."""
    if data.isascii():
        return data
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
