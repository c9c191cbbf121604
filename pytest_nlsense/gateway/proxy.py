"""One execution's way to the model: it counts the calls, and remembers what went wrong."""

import contextlib
import os
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from pytest_nlsense.result import Usage

if TYPE_CHECKING:
    import socket
    from concurrent.futures import Future

    from pytest_nlsense.gateway.endpoint import Call, Endpoint, Reply
    from pytest_nlsense.gateway.server import ProxyServer


class ModelUse(Struct, frozen=True):
    usage: Usage = Usage()
    fault: str | None = None  # the case is `broken`
    unconfigured: bool = False  # `skipped`
    over_limit: bool = False  # `limit`


class Proxy:
    """Serves an agent's HTTP connections. With no endpoint, no model is configured."""

    def __init__(
        self,
        endpoint: "Endpoint | None",
        *,
        repeat: int,
        max_calls: int,
        on_reply: Callable[[], None] | None = None,
    ) -> None:
        self.token = f"nlsense-{os.urandom(16).hex()}"
        self.endpoint = endpoint
        self.repeat = repeat
        self._max_calls = max_calls
        self._on_reply = on_reply
        self._lock = threading.Lock()
        self._server: ProxyServer | None = None
        self._closed = False
        self._outstanding: set[Future[Reply]] = set()
        self._waited = 0.0
        self._waiting_since = 0.0
        self._admitted = self._calls = self._stored = self._refused = 0
        self._prompt_tokens = self._completion_tokens = 0
        self._fault: str | None = None
        self._unconfigured = self._over_limit = False

    @property
    def should_stop(self) -> bool:
        """Whether the case's status is settled, whatever the agent does next."""
        return self._fault is not None or self._unconfigured or self._over_limit

    def serve(self, connection: "socket.socket") -> None:
        """Take over a connected stream socket, and answer on it in a thread."""
        from pytest_nlsense.gateway.server import ProxyServer

        with self._lock:
            if self._closed:
                connection.close()
                return
            self._server = self._server or ProxyServer(self)
        self._server.serve(connection)

    def waited(self) -> float:
        """Real seconds so far during which a call was outstanding."""
        with self._lock:
            ongoing = time.monotonic() - self._waiting_since if self._outstanding else 0.0
            return self._waited + ongoing

    def drain(self) -> None:
        """Wait for one of the calls that the agent gave up on: an outage is not its fault."""
        with self._lock:
            outstanding = [] if self.should_stop else list(self._outstanding)
        if outstanding:
            from concurrent.futures import FIRST_COMPLETED, wait

            for future in wait(outstanding, return_when=FIRST_COMPLETED).done:
                with self._lock:
                    self._fault = self._fault or future.result().fault

    def close(self) -> ModelUse:
        """Close the connections and drop the calls that still wait."""
        with self._lock:
            self._closed = True
            outstanding = list(self._outstanding)
        for future in outstanding:
            future.cancel()
        if self._server:
            self._server.close()
        tokens = self._prompt_tokens, self._completion_tokens
        usage = Usage(self._calls, self._stored, *tokens, self._refused)
        return ModelUse(usage, self._fault, self._unconfigured, self._over_limit)

    def ask(self, call: "Call") -> "Reply | None":
        """Wait for the model's answer or refusal. None when the case is over."""
        future = self._admit(call)
        if future is None:
            return None
        from concurrent.futures import CancelledError

        reply = None
        with contextlib.suppress(CancelledError):
            reply = future.result()
        with self._lock:
            self._outstanding.remove(future)
            if not self._outstanding:
                self._waited += time.monotonic() - self._waiting_since
            if reply is None or self._closed:
                return None
            self._fault = self._fault or reply.fault
            self._unconfigured |= reply.unconfigured
            if reply.fault or reply.unconfigured:
                return None
            self._calls += 1
            self._stored += reply.stored
            self._refused += reply.status != 200
            self._prompt_tokens += reply.prompt_tokens
            self._completion_tokens += reply.completion_tokens
        if self._on_reply:
            self._on_reply()
        return reply

    def _admit(self, call: "Call") -> "Future[Reply] | None":
        with self._lock:
            if self._closed or self.should_stop:
                return None
            if self.endpoint is None:
                self._unconfigured = True
                return None
            if self._admitted >= self._max_calls:
                self._over_limit = True
                return None
            self._admitted += 1
        future = self.endpoint.submit(call)
        with self._lock:
            if not self._outstanding:
                self._waiting_since = time.monotonic()
            self._outstanding.add(future)
            closed = self._closed
        if closed:
            future.cancel()
        return future
