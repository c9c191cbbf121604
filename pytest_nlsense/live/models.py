"""The model API that a live agent sees. A failed call does not stop later calls being sent."""

import os
import socket
import threading
from typing import TYPE_CHECKING

from pytest_nlsense.gateway.endpoint import Call, Reply
from pytest_nlsense.gateway.gateway import Gateway
from pytest_nlsense.gateway.settings import ModelSettings

if TYPE_CHECKING:
    from pytest_nlsense.gateway.reply_cache import ReplyStore
    from pytest_nlsense.gateway.server import ProxyServer

NO_MODEL = (
    "No model is configured: pass --model NAME and --api-url URL, "
    "or set NLSENSE_MODEL and OPENAI_BASE_URL."
)


class _LiveGateway(Gateway):
    def _open_stores(self) -> "list[ReplyStore]":
        # A temporary store would grow for as long as the run lasts.
        return super()._open_stores() if self.settings.cache else []


class LiveProxy:
    def __init__(self, settings: ModelSettings) -> None:
        self.token = f"nlsense-{os.urandom(16).hex()}"
        self.should_stop = False
        self._settings = settings
        self._gateway = _LiveGateway(settings)
        self._server: ProxyServer | None = None
        self._lock = threading.Lock()

    def serve(self, connection: socket.socket) -> None:
        from pytest_nlsense.gateway.server import ProxyServer

        self._server = self._server or ProxyServer(
            self._forward, token=self.token, repeat=0, settings=self._settings
        )
        self._server.serve(connection)

    def waited(self) -> float:
        return 0.0  # a live run has no limit on real time to deduct it from

    def close(self) -> None:
        if self._server:
            self._server.close()
        self._gateway.close()

    def _forward(self, call: Call) -> Reply:
        from pytest_nlsense.gateway.server_http import Rejected

        gateway = self._gateway
        reply = gateway.submit(call).result()
        if not (reply.fault or reply.unconfigured):
            return reply
        with self._lock:
            # A gateway remembers an outage, and would fail every later call without sending it.
            if reply.fault and gateway is self._gateway:
                self._gateway = _LiveGateway(self._settings)
                gateway.close()
        response = Rejected(503, reply.fault or NO_MODEL).as_response()
        return Reply(response.status, response.body)
