"""Reading an untrusted peer's HTTP/1.1 requests, and writing the responses.

`http.server` takes several times as long over a request, and lets its headers reach 6 MiB.
"""

import re
from http import HTTPStatus
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from pytest_nlsense.gateway.endpoint import JSON

if TYPE_CHECKING:
    from io import BufferedReader

MAX_HEAD = 16 * 2**10
MAX_BODY = 32 * 2**20
_PHRASES = {status.value: status.phrase for status in HTTPStatus}


class Rejected(Exception):
    """A request that the proxy answers itself, with an error."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Head(Struct, frozen=True):
    method: str
    path: str
    headers: dict[str, str]  # names in lower case
    length: int | None  # None for a body in chunks
    keep_alive: bool


def too_large() -> Rejected:
    return Rejected(413, f"A request may hold {MAX_BODY // 2**20} MiB at most.")


def read_head(reader: "BufferedReader") -> Head:
    """Raises EOFError when the peer has left."""
    lines = _read_lines(reader)
    words = lines[0].split() if lines else []
    if len(words) != 3 or not words[2].startswith("HTTP/1."):
        raise Rejected(400, "This is not an HTTP/1.1 request.")
    headers = {}
    for line in lines[1:]:
        name, _, value = line.partition(":")
        headers[name.lower()] = value.strip()
    length = headers.get("content-length", "0")
    if not length.isdecimal() or len(length) > 15:
        raise Rejected(400, "Content-Length is not a number.")
    return Head(
        method=words[0],
        path=words[1].partition("?")[0].rstrip("/"),
        headers=headers,
        length=None if "chunked" in headers.get("transfer-encoding", "").lower() else int(length),
        keep_alive=words[2] == "HTTP/1.1" and headers.get("connection", "").lower() != "close",
    )


def read_body(reader: "BufferedReader", head: Head) -> bytes:
    if head.length is not None:
        return _read_exactly(reader, head.length)
    body = bytearray()
    while True:
        line = re.fullmatch(rb"([0-9a-fA-F]{1,12})(;.*)?\r?\n", reader.readline(256))
        if not line:
            raise Rejected(400, "A chunk of the body has no size.")
        if not (size := int(line[1], 16)):
            _read_lines(reader)  # trailers
            return bytes(body)
        if len(body) + size > MAX_BODY:
            raise too_large()
        body += _read_exactly(reader, size)
        reader.readline(2)


def skip(reader: "BufferedReader", size: int) -> None:
    while size:
        size -= len(_read_exactly(reader, min(size, 2**14)))


def response(status: int, content_type: str, body: bytes, *, close: bool = False) -> bytes:
    head = (
        f"HTTP/1.1 {status} {_PHRASES.get(status, 'Error')}\r\n"
        f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n"
    )
    if status not in (200, 429):
        head += "X-Should-Retry: false\r\n"  # the gateway has done the retrying
    if close:
        head += "Connection: close\r\n"
    return f"{head}\r\n".encode("latin-1") + body


def rejection(rejected: Rejected, *, close: bool = False) -> bytes:
    error = {"message": str(rejected), "type": "nlsense_error", "param": None, "code": None}
    return response(rejected.status, JSON, msgspec.json.encode({"error": error}), close=close)


def _read_lines(reader: "BufferedReader") -> list[str]:
    """The lines up to an empty one."""
    lines, left = [], MAX_HEAD
    while (line := reader.readline(left)) not in (b"\r\n", b"\n"):
        left -= len(line)
        if left <= 0:
            raise Rejected(431, f"A request's headers may hold {MAX_HEAD // 2**10} KiB at most.")
        if not line:
            raise EOFError
        lines.append(line.decode("latin-1"))
    return lines


def _read_exactly(reader: "BufferedReader", size: int) -> bytes:
    data = reader.read(size)
    if len(data) < size:
        raise EOFError
    return data
