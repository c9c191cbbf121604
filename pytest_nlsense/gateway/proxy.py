"""Forward one execution's model calls to the gateway, count them and enforce the call limit."""

import contextlib
import os
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from pytest_nlsense import real_time
from pytest_nlsense.gateway.settings import NO_RESPONSES_API
from pytest_nlsense.result import Usage, total_usage

if TYPE_CHECKING:
    import socket
    from concurrent.futures import Future

    from pytest_nlsense.gateway.endpoint import Call, Endpoint, Reply
    from pytest_nlsense.gateway.server import ProxyServer


class ModelUse(Struct, frozen=True):
    usage: Usage = Usage()
    fault: str | None = None  # makes the case `broken`
    unconfigured: bool = False  # makes it `skipped`
    over_limit: bool = False  # makes it a `limit`
    outage: bool = False  # the fault will break every later case that calls a model
    hint: str | None = None  # about a request that failed, in case the agent caught the error


class Proxy:
    """The model API that one execution sees. `endpoint` is None if no model is configured."""

    def __init__(
        self,
        endpoint: "Endpoint | None",
        *,
        repeat: int,
        max_calls: int,
        on_reply: Callable[[], None] | None = None,
    ) -> None:
        self.token = f"nlsense-{os.urandom(16).hex()}"
        self._endpoint = endpoint
        self._repeat = repeat
        self._max_calls = max_calls
        self._on_reply = on_reply
        self._lock = threading.Lock()
        self._server: ProxyServer | None = None
        self._closed = False
        self._pending: set[Future[Reply]] = set()
        self._waited = 0.0
        self._waiting_since = 0.0
        self._submitted = 0
        self._usage = Usage()
        self._fault: str | None = None
        self._unconfigured = self._over_limit = self._outage = False

    @property
    def should_stop(self) -> bool:
        """Return whether the case's status is already decided, whatever the agent does next."""
        return self._fault is not None or self._unconfigured or self._over_limit

    def serve(self, connection: "socket.socket") -> None:
        """Take ownership of a connected socket, and serve it in a new thread."""
        from pytest_nlsense.gateway.server import ProxyServer

        with self._lock:
            if self._closed:
                connection.close()
                return
            settings = self._endpoint.settings if self._endpoint else None
            self._server = self._server or ProxyServer(
                self._forward, token=self.token, repeat=self._repeat, settings=settings
            )
        self._server.serve(connection)

    def waited(self) -> float:
        """Return the real seconds so far during which at least one call was pending."""
        with self._lock:
            ongoing = real_time.monotonic() - self._waiting_since if self._pending else 0.0
            return self._waited + ongoing

    def drain(self) -> None:
        """Wait for one call that the agent abandoned, so that an outage is not blamed on it."""
        with self._lock:
            pending = [] if self.should_stop else list(self._pending)
        if pending:
            from concurrent.futures import FIRST_COMPLETED, wait

            for future in wait(pending, return_when=FIRST_COMPLETED).done:
                with self._lock:
                    self._fault = self._fault or future.result().fault

    def close(self) -> ModelUse:
        """Close the connections, cancel the pending calls and return the totals."""
        with self._lock:
            self._closed = True
            pending = list(self._pending)
        for future in pending:
            future.cancel()
        if self._server:
            self._server.close()
        hint = NO_RESPONSES_API if self._server and self._server.saw_responses_api else None
        flags = self._unconfigured, self._over_limit, self._outage
        return ModelUse(self._usage, self._fault, *flags, hint)

    def _forward(self, call: "Call") -> "Reply | None":
        """Return the model's answer or refusal, or None if the case is over."""
        future = self._submit(call)
        if future is None:
            return None
        from concurrent.futures import CancelledError

        reply = None
        with contextlib.suppress(CancelledError):
            reply = future.result()
        with self._lock:
            self._pending.remove(future)
            if not self._pending:
                self._waited += real_time.monotonic() - self._waiting_since
            if reply is None or self._closed:
                return None
            self._fault = self._fault or reply.fault
            self._outage |= reply.outage
            self._unconfigured |= reply.unconfigured
            if reply.fault or reply.unconfigured:
                return None
            self._usage = total_usage([self._usage, reply.usage(call)])
        if self._on_reply:
            self._on_reply()
        return reply

    def _submit(self, call: "Call") -> "Future[Reply] | None":
        with self._lock:
            if self._closed or self.should_stop:
                return None
            if self._endpoint is None:
                self._unconfigured = True
                return None
            if self._submitted >= self._max_calls:
                self._over_limit = True
                return None
            self._submitted += 1
        future = self._endpoint.submit(call)
        with self._lock:
            if not self._pending:
                self._waiting_since = real_time.monotonic()
            self._pending.add(future)
            closed = self._closed
        if closed:
            future.cancel()
        return future
