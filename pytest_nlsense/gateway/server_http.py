"""The server's side of an HTTP/1.1 connection: h11 on a socket, with size limits."""

import io
import socket
from http import HTTPStatus

import h11
import msgspec
from msgspec import Struct

from pytest_nlsense.gateway.endpoint import JSON
from pytest_nlsense.text import shorten

MAX_HEAD_SIZE = 16 * 2**10
MAX_BODY_SIZE = 32 * 2**20
_READ_SIZE = MAX_HEAD_SIZE
_REASONS = {status.value: status.phrase for status in HTTPStatus}


class RequestHead(Struct, frozen=True):
    method: str
    path: str
    headers: dict[str, str]  # names in lower case
    length: int | None  # None for a chunked body


class ProxyResponse(Struct, frozen=True):
    status: int
    content_type: str
    body: bytes


class Rejected(Exception):
    """A request that the proxy answers with an error, without calling the model."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

    def as_response(self) -> ProxyResponse:
        error = {"message": str(self), "type": "nlsense_error", "param": None, "code": None}
        return ProxyResponse(self.status, JSON, msgspec.json.encode({"error": error}))


class HttpConnection:
    """Reading raises Rejected for a bad request, and EOFError once the peer has disconnected."""

    def __init__(self, sock: socket.socket) -> None:
        self._socket = sock
        self._h11 = h11.Connection(h11.SERVER, max_incomplete_event_size=MAX_HEAD_SIZE - 1)
        self._method = b""

    def read_head(self) -> RequestHead:
        """Read a request's line and headers, and reject it if its declared body is too large."""
        self._method = b""
        request = self._next_event()
        if not isinstance(request, h11.Request):
            raise EOFError
        self._method = request.method
        if self._h11.they_are_waiting_for_100_continue:
            proceed = h11.InformationalResponse(status_code=100, headers=[], reason="Continue")
            self._socket.sendall(self._h11.send(proceed))
        headers = {name.decode(): value.decode("latin-1") for name, value in request.headers}
        length = None if "transfer-encoding" in headers else int(headers.get("content-length", 0))
        if length and length > MAX_BODY_SIZE:
            # A client reads no response until it has sent its whole request.
            while isinstance(self._next_event(), h11.Data):
                pass
            raise _body_too_large()
        path = request.target.decode("latin-1").partition("?")[0].rstrip("/")
        return RequestHead(request.method.decode(), path, headers, length)

    def read_body(self) -> bytes:
        body = io.BytesIO()
        while isinstance(event := self._next_event(), h11.Data):
            if body.tell() + len(event.data) > MAX_BODY_SIZE:
                raise _body_too_large()
            body.write(event.data)
        return body.getvalue()

    def send(self, response: ProxyResponse, *, close: bool = False) -> None:
        status = response.status
        headers = [
            ("Content-Type", response.content_type),
            ("Content-Length", str(len(response.body))),
        ]
        if status not in (200, 429):
            headers.append(("X-Should-Retry", "false"))  # the gateway has already retried
        if close:
            headers.append(("Connection", "close"))
        reason = _REASONS.get(status, "Error")
        head = self._h11.send(h11.Response(status_code=status, headers=headers, reason=reason))
        body = b"" if self._method == b"HEAD" else response.body
        # With a Content-Length, h11 adds no framing: it only counts the bytes.
        self._h11.send_with_data_passthrough(h11.Data(body))
        self._h11.send(h11.EndOfMessage())
        # A large body is sent separately, so that a slow reader does not hold a copy of it.
        for data in (head + body,) if len(body) <= _READ_SIZE else (head, body):
            self._socket.sendall(data)

    def keep_alive(self) -> bool:
        """Prepare for another request, and return whether one may follow."""
        if self._h11.our_state is not h11.DONE or self._h11.their_state is not h11.DONE:
            return False
        self._h11.start_next_cycle()
        return True

    def _next_event(self) -> object:
        try:
            while (event := self._h11.next_event()) is h11.NEED_DATA:
                # h11 limits only incomplete headers, so never let it buffer more than the limit.
                data = self._socket.recv(_READ_SIZE - len(self._h11.trailing_data[0]))
                if not data:
                    raise EOFError
                self._h11.receive_data(data)
        except h11.RemoteProtocolError as error:
            message = f"This is not a valid HTTP/1.1 request: {shorten(str(error), 200)}."
            if error.error_status_hint == 431:
                message = f"A request's headers are limited to {MAX_HEAD_SIZE // 2**10} KiB."
            raise Rejected(error.error_status_hint, message) from None
        return event


def _body_too_large() -> Rejected:
    return Rejected(413, f"A request is limited to {MAX_BODY_SIZE // 2**20} MiB.")
