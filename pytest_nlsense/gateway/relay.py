"""Relay an xdist worker's calls to the controller's gateway.

Each worker has one loopback connection, which carries many calls at once. Messages are JSON, sent
with `send_bytes`: nothing is ever pickled. Both ends first prove that they know the ticket's
secret, so other users of the machine cannot spend the API key.
"""

import contextlib
import itertools
import os
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from multiprocessing import AuthenticationError
from multiprocessing.connection import (
    Client,
    Connection,
    Listener,
    answer_challenge,
    deliver_challenge,
)
from queue import SimpleQueue

import msgspec
from msgspec import Struct

from pytest_nlsense.gateway.endpoint import Call, Endpoint, Reply, resolve
from pytest_nlsense.gateway.settings import ModelSettings

HANDSHAKE_TIMEOUT = 10.0
_HOST = "127.0.0.1"
_LOST = Reply(fault="The connection to the controller's model gateway was lost.")
# Python 3.11 reports a malformed challenge with an AssertionError.
_HANDSHAKE_ERRORS = (OSError, EOFError, AuthenticationError, AssertionError)


class _Ticket(Struct, frozen=True):
    machine: str
    port: int
    secret: str


class _CallMessage(Struct, frozen=True):
    id: int
    call: Call | None  # None cancels the call


class _ReplyMessage(Struct, frozen=True):
    id: int
    reply: Reply


class _Channel:
    """A connection that any thread can send on, without blocking, or shut down."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._outbox: SimpleQueue[Struct | None] = SimpleQueue()
        # A Connection has neither socket options nor a way to wake a blocked reader.
        self._socket = socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM)
        self._socket.setblocking(True)
        with contextlib.suppress(OSError):
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, message: Struct) -> None:
        self._outbox.put(message)

    def run(self, on_message: Callable[[bytes], None]) -> None:
        """Exchange messages until either end disconnects."""
        writer = _start_thread(self._write_messages)
        try:
            with contextlib.suppress(OSError, EOFError):
                while True:
                    on_message(self.connection.recv_bytes())
        finally:
            self.shutdown()
            writer.join()

    def shutdown(self) -> None:
        self._outbox.put(None)
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._socket.close()
        self.connection.close()

    def _write_messages(self) -> None:
        with contextlib.suppress(OSError):
            while message := self._outbox.get():
                self.connection.send_bytes(msgspec.json.encode(message))


class RelayServer:
    """The controller's end. A worker needs its `ticket` to connect."""

    def __init__(self, gateway: Endpoint) -> None:
        self._gateway = gateway
        secret = os.urandom(32).hex()
        self._authkey = secret.encode()
        # Given the key, `accept` would authenticate, and one silent peer would block all others.
        self._listener = Listener((_HOST, 0), backlog=128)
        self._port = int(self._listener.address[1])
        self._channels: set[_Channel] = set()
        self._closed = False
        self.ticket = msgspec.json.encode(_Ticket(_machine_id(), self._port, secret)).decode()
        _start_thread(self._accept)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        # Closing a listener does not wake `accept` on every system, but a connection does.
        with contextlib.suppress(OSError):
            socket.create_connection((_HOST, self._port), timeout=1).close()
        for channel in self._channels.copy():
            channel.shutdown()

    def _accept(self) -> None:
        with self._listener, contextlib.suppress(OSError):
            while not self._closed:
                with contextlib.suppress(ConnectionAbortedError, TimeoutError):
                    _start_thread(partial(self._serve, _Channel(self._listener.accept())))

    def _serve(self, channel: _Channel) -> None:
        futures: dict[int, Future[Reply]] = {}

        def on_done(call_id: int, future: Future[Reply]) -> None:
            futures.pop(call_id, None)
            if not future.cancelled():
                channel.send(_ReplyMessage(call_id, future.result()))

        def on_message(data: bytes) -> None:
            message = msgspec.json.decode(data, type=_CallMessage)
            if message.call:
                futures[message.id] = future = self._gateway.submit(message.call)
                future.add_done_callback(partial(on_done, message.id))
            elif unwanted := futures.get(message.id):
                unwanted.cancel()

        self._channels.add(channel)
        try:
            if not self._closed and self._authenticate(channel):
                channel.run(on_message)
        finally:
            self._channels.discard(channel)
            channel.close()
            for future in futures.copy().values():
                future.cancel()

    def _authenticate(self, channel: _Channel) -> bool:
        timer = threading.Timer(HANDSHAKE_TIMEOUT, channel.shutdown)
        timer.start()
        try:
            deliver_challenge(channel.connection, self._authkey)
            answer_challenge(channel.connection, self._authkey)
        except _HANDSHAKE_ERRORS:
            return False
        finally:
            timer.cancel()
        return True


class RelayClient:
    """The worker's end. It connects on its first call."""

    def __init__(self, ticket: str, settings: ModelSettings) -> None:
        self.settings = settings
        self._ticket = msgspec.json.decode(ticket, type=_Ticket)
        self._lock = threading.Lock()
        self._channel: _Channel | None = None
        self._futures: dict[int, Future[Reply]] = {}
        self._ids = itertools.count()
        self._closed = False

    @property
    def on_controller_machine(self) -> bool:
        return self._ticket.machine == _machine_id()

    def submit(self, call: Call) -> Future[Reply]:
        future: Future[Reply] = Future()
        with self._lock:
            if not self._closed and self._channel is None:
                self._connect()
            if self._closed or self._channel is None:
                future.set_result(_LOST)
                return future
            call_id = next(self._ids)
            self._futures[call_id] = future
        self._channel.send(_CallMessage(call_id, call))
        future.add_done_callback(partial(self._on_done, self._channel, call_id))
        return future

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self._channel:
            self._channel.shutdown()
        for future in self._futures.copy().values():
            resolve(future, _LOST)

    def _connect(self) -> None:
        try:
            connection = Client((_HOST, self._ticket.port), authkey=self._ticket.secret.encode())
            self._channel = _Channel(connection)
        except _HANDSHAKE_ERRORS:
            self._closed = True
            return
        _start_thread(partial(self._run, self._channel))

    def _run(self, channel: _Channel) -> None:
        try:
            channel.run(self._on_message)
        finally:
            self.close()
            channel.close()

    def _on_message(self, data: bytes) -> None:
        message = msgspec.json.decode(data, type=_ReplyMessage)
        if future := self._futures.get(message.id):
            resolve(future, message.reply)

    def _on_done(self, channel: _Channel, call_id: int, future: Future[Reply]) -> None:
        self._futures.pop(call_id, None)
        if future.cancelled():
            channel.send(_CallMessage(call_id, None))


def _machine_id() -> str:
    """Identify the loopback interface. A host name is not enough, as containers may share one."""
    parts = [socket.gethostname()]
    with contextlib.suppress(OSError), open("/proc/sys/kernel/random/boot_id") as boot:
        parts += [boot.read().strip(), os.readlink("/proc/self/ns/net")]
    return " ".join(parts).encode(errors="replace").hex()


def _start_thread(target: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=target, name="nlsense-relay", daemon=True)
    thread.start()
    return thread
