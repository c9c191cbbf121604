"""Send requests to the gateway, concurrently and without threads."""

import itertools
import json
import os
import selectors
from collections.abc import Iterable
from typing import Any, NamedTuple

from pytest_nlsense.runtime.scheduler.sockets import select_first_answered

_MAX_CONNECTIONS = 200


class ModelError(RuntimeError):
    """The model gave no answer. `status` is the HTTP status, if there was one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Request(NamedTuple):
    route: str
    content_type: str
    body: bytes


class _Connection:
    """A keep-alive connection that carries one request at a time."""

    def __init__(self) -> None:
        import http.client  # slow to import, and most agents call no model

        url = os.environ.get("OPENAI_BASE_URL", "")
        authority, _, path = url.removeprefix("http://").partition("/")
        host, _, port = authority.rpartition(":")
        if not url.startswith("http://") or not port.isdecimal():
            raise ModelError("OPENAI_BASE_URL does not name the gateway. Leave it as it was set.")
        self._prefix = f"/{path}".rstrip("/")
        self._authorization = f"Bearer {os.environ.get('OPENAI_API_KEY', '')}"
        self.http = http.client.HTTPConnection(host, int(port), timeout=None)

    def send(self, request: Request, method: str = "POST") -> None:
        headers = {"Authorization": self._authorization, "Content-Type": request.content_type}
        self.http.request(method, f"{self._prefix}/{request.route}", request.body, headers)

    def receive(self) -> Any:
        """Return the response's JSON, or a ModelError if the request was refused."""
        try:
            response = self.http.getresponse()
        except ConnectionError:
            raise ModelError("The gateway closed the connection.") from None
        status, reply = response.status, json.loads(response.read())
        if status == 200:
            return reply
        error = ModelError(f"HTTP {status}: {reply['error']['message']}", status)
        if status in (401, 429) or status >= 500:
            raise error
        return error


def post_all(requests: Iterable[Request]) -> list[Any]:
    """Return each request's JSON reply or refusal, in order."""
    pending = iter(requests)
    first_two = list(itertools.islice(pending, 2))
    if not first_two:
        return []
    pool = [_Connection()]
    try:
        if len(first_two) == 1:
            pool[0].send(first_two[0])
            return [pool[0].receive()]
        return _post_concurrently(itertools.chain(first_two, pending), pool)
    finally:
        for connection in pool:
            connection.http.close()


def _post_concurrently(requests: Iterable[Request], pool: list[_Connection]) -> list[Any]:
    pool[0].send(Request("models", "application/json", b""), "GET")
    # More than the gateway sends at once, so that it always has a request waiting.
    size = min(pool[0].receive()["concurrency"] * 3 // 2 + 1, _MAX_CONNECTIONS)
    replies: list[Any] = []
    idle = pool.copy()
    with selectors.DefaultSelector() as busy:

        def collect() -> None:
            for key, _ in select_first_answered(busy):
                connection, index = key.data
                busy.unregister(key.fileobj)
                replies[index] = connection.receive()
                idle.append(connection)

        for index, request in enumerate(requests):
            if not idle and len(pool) < size:
                pool.append(_Connection())
                idle.append(pool[-1])
            while not idle:
                collect()
            connection = idle.pop()
            replies.append(None)
            connection.send(request)
            busy.register(connection.http.sock, selectors.EVENT_READ, (connection, index))
        while len(idle) < len(pool):
            collect()
    return replies
