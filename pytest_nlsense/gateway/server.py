"""The HTTP server that an agent connects to. Agents are untrusted, so every resource is limited."""

import contextlib
import hmac
import socket
import sys
import threading
from collections.abc import Callable, Iterator

import msgspec

from pytest_nlsense.gateway.endpoint import JSON, Call, Reply
from pytest_nlsense.gateway.parse_request import (
    estimate_parsed_size,
    is_responses_api,
    parse_request,
)
from pytest_nlsense.gateway.server_http import (
    MAX_BODY_SIZE,
    HttpConnection,
    ProxyResponse,
    Rejected,
    RequestHead,
)
from pytest_nlsense.gateway.settings import ModelSettings
from pytest_nlsense.gateway.streaming import split_into_events

MAX_CONNECTIONS = 1000  # the size of the openai package's pool
MAX_BUFFERED = 128 * 2**20  # for each of: request bodies, their parsed values, unread responses
_UNCOUNTED_SIZE = 8 * 2**10  # the connection limit is bound enough for anything this small
_CASE_OVER = "The model is no longer available. The case's result says why."


class _MemoryBudget:
    """A limit on the bytes that one server's connections hold in total."""

    def __init__(self) -> None:
        self._free = MAX_BUFFERED
        self._changed = threading.Condition(threading.Lock())

    @contextlib.contextmanager
    def reserve(self, size: int, *, wait: bool = True) -> Iterator[None]:
        if size <= _UNCOUNTED_SIZE:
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
    """An OpenAI-compatible API that passes each call to `forward`.

    `forward` returns None once the case is over. `settings` is None if no model is configured.
    """

    def __init__(
        self,
        forward: Callable[[Call], Reply | None],
        *,
        token: str,
        repeat: int,
        settings: ModelSettings | None,
    ) -> None:
        self.saw_responses_api = False
        self._forward = forward
        self._authorization = f"Bearer {token}".encode()
        self._repeat = repeat
        self._settings = settings
        self._lock = threading.Lock()
        self._sockets: set[socket.socket] = set()
        self._max_connections = _max_connections()
        self._closed = False
        self._bodies = _MemoryBudget()
        self._values = _MemoryBudget()
        self._responses = _MemoryBudget()

    def serve(self, sock: socket.socket) -> None:
        with self._lock:
            if not self._closed and len(self._sockets) < self._max_connections:
                with contextlib.suppress(RuntimeError):  # no more threads can be started
                    threading.Thread(
                        target=self._run_connection, args=[sock], name="nlsense-proxy", daemon=True
                    ).start()
                    self._sockets.add(sock)
                    return
        with sock, contextlib.suppress(OSError):
            sock.setblocking(False)
            HttpConnection(sock).send(Rejected(429, "Too many open connections.").as_response())

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for sock in self._sockets:
                with contextlib.suppress(OSError):
                    sock.shutdown(socket.SHUT_RDWR)

    def _run_connection(self, sock: socket.socket) -> None:
        try:
            with contextlib.suppress(OSError, EOFError):
                sock.settimeout(None)
                if sock.family in (socket.AF_INET, socket.AF_INET6):
                    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                connection = HttpConnection(sock)
                try:
                    while not self._closed:
                        self._handle_request(connection)
                        if not connection.keep_alive():
                            break
                except Rejected as rejected:  # it is unknown where the next request starts
                    connection.send(rejected.as_response(), close=True)
        finally:
            with self._lock:
                self._sockets.discard(sock)
                sock.close()

    def _handle_request(self, connection: HttpConnection) -> None:
        head = connection.read_head()
        with self._bodies.reserve(MAX_BODY_SIZE if head.length is None else head.length):
            body = connection.read_body()
            with self._values.reserve(estimate_parsed_size(body)):
                response = self._respond(head, body)
            del body
        with self._responses.reserve(len(response.body), wait=False):
            connection.send(response)

    def _respond(self, head: RequestHead, body: bytes) -> ProxyResponse:
        try:
            given = head.headers.get("authorization", "").encode("latin-1")
            if not hmac.compare_digest(given, self._authorization):
                raise Rejected(401, "Use the key in the environment variable OPENAI_API_KEY.")
            if head.method == "GET" and head.path.endswith("/models"):
                return ProxyResponse(200, JSON, self._list_models())
            call, streaming = parse_request(head, body, self._repeat)
        except Rejected as rejected:
            self.saw_responses_api |= is_responses_api(head)
            return rejected.as_response()
        reply = self._forward(call)
        if reply is None:
            return Rejected(503, _CASE_OVER).as_response()
        if streaming and reply.status == 200:
            events = split_into_events(call, reply, streaming)
            return ProxyResponse(200, "text/event-stream", events)
        return ProxyResponse(reply.status, reply.content_type, reply.body)

    def _list_models(self) -> bytes:
        """List the models. `query_many` reads `concurrency` here to keep the gateway busy."""
        settings = self._settings
        names = sorted(set(settings.models.values())) if settings else []
        models = [
            {"id": name, "object": "model", "created": 0, "owned_by": "nlsense"}
            for name in names or ["model"]
        ]
        concurrency = settings.concurrency if settings else 1
        return msgspec.json.encode({"object": "list", "data": models, "concurrency": concurrency})


def _max_connections() -> int:
    """Return a connection limit that leaves this process half of its file descriptors."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return MAX_CONNECTIONS if allowed < 0 else min(MAX_CONNECTIONS, allowed // 2)
