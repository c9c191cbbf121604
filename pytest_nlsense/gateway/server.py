"""The HTTP server behind a proxy. Its peer is an agent, so all that it holds is bounded."""

import contextlib
import hmac
import socket
import sys
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

import msgspec

from pytest_nlsense.gateway import server_http
from pytest_nlsense.gateway.endpoint import JSON
from pytest_nlsense.gateway.parse_request import parse_call, parsed_size
from pytest_nlsense.gateway.server_http import MAX_BODY, Head, Rejected
from pytest_nlsense.gateway.streaming import to_events

if TYPE_CHECKING:
    from io import BufferedReader

    from pytest_nlsense.gateway.proxy import Proxy

MAX_CONNECTIONS = 1000  # the size of the openai package's pool
MAX_HELD = 128 * 2**20  # for each of: requests, their parsed values, replies not yet read
_SMALL = 8 * 2**10  # the limit on connections bounds these well enough
_CASE_OVER = "The model cannot be asked any more. The case's result says why."


class _Budget:
    """Bytes that the connections of one proxy may hold between them."""

    def __init__(self) -> None:
        self._free = MAX_HELD
        self._changed = threading.Condition(threading.Lock())

    @contextlib.contextmanager
    def hold(self, size: int, *, wait: bool = True) -> Iterator[None]:
        if size <= _SMALL:
            yield
            return
        with self._changed:
            if size > self._free and not wait:
                raise Rejected(429, "Too many replies are waiting to be read.")
            self._changed.wait_for(lambda: size <= self._free)
            self._free -= size
        try:
            yield
        finally:
            with self._changed:
                self._free += size
                self._changed.notify_all()


class ProxyServer:
    def __init__(self, proxy: "Proxy") -> None:
        self._proxy = proxy
        self._authorization = f"Bearer {proxy.token}".encode()
        self._lock = threading.Lock()
        self._connections: set[socket.socket] = set()
        self._most_connections = _most_connections()
        self._closed = False
        self._requests = _Budget()
        self._values = _Budget()
        self._replies = _Budget()

    def serve(self, connection: socket.socket) -> None:
        with self._lock:
            if not self._closed and len(self._connections) < self._most_connections:
                with contextlib.suppress(RuntimeError):  # no thread is to be had
                    threading.Thread(
                        target=self._converse, args=[connection], name="nlsense-proxy", daemon=True
                    ).start()
                    self._connections.add(connection)
                    return
        with connection, contextlib.suppress(OSError):
            connection.setblocking(False)
            connection.send(server_http.rejection(Rejected(429, "Too many open connections.")))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for connection in self._connections:
                with contextlib.suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def _converse(self, connection: socket.socket) -> None:
        try:
            with contextlib.suppress(OSError, EOFError), connection.makefile("rb") as reader:
                connection.settimeout(None)
                if connection.family in (socket.AF_INET, socket.AF_INET6):
                    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                try:
                    while not self._closed and self._exchange(connection, reader):
                        pass
                except Rejected as rejected:  # where the next request starts is unknown
                    connection.sendall(server_http.rejection(rejected, close=True))
        finally:
            with self._lock:
                self._connections.discard(connection)
                connection.close()

    def _exchange(self, connection: socket.socket, reader: "BufferedReader") -> bool:
        """Answer one request, and say whether another may follow."""
        head = server_http.read_head(reader)
        if head.headers.get("expect", "").lower() == "100-continue":
            connection.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")
        size = MAX_BODY if head.length is None else head.length
        if size > MAX_BODY:
            server_http.skip(reader, size)  # a client reads no answer until it has sent it all
            raise server_http.too_large()
        with self._requests.hold(size):
            body = server_http.read_body(reader, head)
            with self._values.hold(parsed_size(body)):
                response = self._respond(head, body)
            del body
        with self._replies.hold(len(response), wait=False):
            connection.sendall(response)
        return head.keep_alive

    def _respond(self, head: Head, body: bytes) -> bytes:
        try:
            given = head.headers.get("authorization", "").encode("latin-1")
            if not hmac.compare_digest(given, self._authorization):
                raise Rejected(401, "Use the key in the environment variable OPENAI_API_KEY.")
            if head.method == "GET" and head.path.endswith("/models"):
                return server_http.response(200, JSON, self._models())
            call, streaming = parse_call(head, body, self._proxy.repeat)
        except Rejected as rejected:
            return server_http.rejection(rejected)
        reply = self._proxy.ask(call)
        if reply is None:
            return server_http.rejection(Rejected(503, _CASE_OVER))
        if streaming and reply.status == 200:
            return server_http.response(200, "text/event-stream", to_events(call, reply, streaming))
        return server_http.response(reply.status, reply.content_type, reply.body)

    def _models(self) -> bytes:
        """The list of models. `query_many` reads `concurrency` there, to keep the gateway busy."""
        endpoint = self._proxy.endpoint
        names = sorted(set(endpoint.settings.models.values())) if endpoint else []
        models = [
            {"id": name, "object": "model", "created": 0, "owned_by": "nlsense"}
            for name in names or ["model"]
        ]
        concurrency = endpoint.settings.concurrency if endpoint else 1
        return msgspec.json.encode({"object": "list", "data": models, "concurrency": concurrency})


def _most_connections() -> int:
    """Leave this process half of its file descriptors."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return MAX_CONNECTIONS if allowed < 0 else min(MAX_CONNECTIONS, allowed // 2)
