"""The line from an xdist worker to the controller's gateway.

It is one loopback connection, which carries many calls at once as lines of JSON. It opens with a
secret from the ticket, so the machine's other users cannot spend the key.
"""

import contextlib
import itertools
import os
import socket
import threading
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from pytest_nlsense.gateway.endpoint import Call, Endpoint, Reply, settle
from pytest_nlsense.gateway.settings import ModelSettings

if TYPE_CHECKING:
    from concurrent.futures import Future

_GREETING_TIMEOUT = 10.0
_LOST = Reply(fault="The connection to the controller's model gateway was lost.")


class _Ticket(Struct, frozen=True):
    machine: str
    port: int
    secret: str


class _Ask(Struct, frozen=True):
    number: int
    call: Call | None  # None takes the call back


class _Answer(Struct, frozen=True):
    number: int
    reply: Reply


def connect(ticket: str, settings: ModelSettings) -> Endpoint:
    """A worker's endpoint. On another machine it is a gateway of its own, with `settings`."""
    parsed = msgspec.json.decode(ticket, type=_Ticket)
    if parsed.machine == _machine():
        return _Relay(parsed, settings)
    from pytest_nlsense.gateway.gateway import Gateway

    return Gateway(settings)


def _machine() -> str:
    """The same for processes that share a loopback interface. Containers may share a host name."""
    marks = [socket.gethostname()]
    with contextlib.suppress(OSError), open("/proc/sys/kernel/random/boot_id") as boot:
        marks += [boot.read().strip(), os.readlink("/proc/self/ns/net")]
    return " ".join(marks).encode(errors="replace").hex()


def _start(work: "partial[None]") -> None:
    threading.Thread(target=work, name="nlsense-relay", daemon=True).start()


def _write_all(connection: socket.socket, outbox: "SimpleQueue[Struct | None]") -> None:
    """Writing has a thread of its own, so that a peer which is slow to read holds up nobody."""
    with contextlib.suppress(OSError):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while message := outbox.get():
            connection.sendall(msgspec.json.encode(message) + b"\n")


def _hang_up(connection: socket.socket) -> None:
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class RelayServer:
    def __init__(self, gateway: Endpoint) -> None:
        self._gateway = gateway
        self._secret = os.urandom(32).hex()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._address = self._listener.getsockname()
        self._connections: set[socket.socket] = set()
        self._closed = False
        ticket = _Ticket(_machine(), self._address[1], self._secret)
        self.ticket = msgspec.json.encode(ticket).decode()
        _start(partial(self._accept))

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        # Closing a listener does not wake its `accept` on every system; a connection does.
        with contextlib.suppress(OSError):
            socket.create_connection(self._address, timeout=1).close()
        for connection in self._connections.copy():
            _hang_up(connection)

    def _accept(self) -> None:
        with self._listener, contextlib.suppress(OSError):
            while not self._closed:
                with contextlib.suppress(ConnectionAbortedError):
                    _start(partial(self._serve, self._listener.accept()[0]))

    def _serve(self, connection: socket.socket) -> None:
        import hmac

        outbox: SimpleQueue[Struct | None] = SimpleQueue()
        futures: dict[int, Future[Reply]] = {}

        def answer(number: int, future: "Future[Reply]") -> None:
            futures.pop(number, None)
            if not future.cancelled():
                outbox.put(_Answer(number, future.result()))

        self._connections.add(connection)
        try:
            with connection, connection.makefile("rb") as reader, contextlib.suppress(OSError):
                connection.settimeout(_GREETING_TIMEOUT)
                if not hmac.compare_digest(reader.readline(128).strip(), self._secret.encode()):
                    return
                connection.settimeout(None)
                _start(partial(_write_all, connection, outbox))
                while (line := reader.readline()).endswith(b"\n"):
                    ask = msgspec.json.decode(line, type=_Ask)
                    if ask.call:
                        futures[ask.number] = future = self._gateway.submit(ask.call)
                        future.add_done_callback(partial(answer, ask.number))
                    elif unwanted := futures.get(ask.number):
                        unwanted.cancel()
        finally:
            self._connections.discard(connection)
            outbox.put(None)
            for future in futures.copy().values():
                future.cancel()


class _Relay:
    """The worker's end. It connects with its first call."""

    def __init__(self, ticket: _Ticket, settings: ModelSettings) -> None:
        self.settings = settings
        self._ticket = ticket
        self._lock = threading.Lock()
        self._connection: socket.socket | None = None
        self._outbox: SimpleQueue[Struct | None] = SimpleQueue()
        self._futures: dict[int, Future[Reply]] = {}
        self._numbers = itertools.count()
        self._lost = False

    def submit(self, call: Call) -> "Future[Reply]":
        from concurrent.futures import Future

        future: Future[Reply] = Future()
        with self._lock:
            if not self._lost and self._connection is None:
                self._connect()
            if self._lost:
                future.set_result(_LOST)
                return future
            number = next(self._numbers)
            self._futures[number] = future
        self._outbox.put(_Ask(number, call))
        future.add_done_callback(partial(self._finished, number))
        return future

    def close(self) -> None:
        with self._lock:
            self._lost = True
        if self._connection:
            _hang_up(self._connection)
        self._outbox.put(None)
        for future in self._futures.copy().values():
            settle(future, _LOST)

    def _connect(self) -> None:
        try:
            self._connection = socket.create_connection(("127.0.0.1", self._ticket.port), None)
            self._connection.sendall(f"{self._ticket.secret}\n".encode())
        except OSError:
            self._lost = True
            return
        _start(partial(_write_all, self._connection, self._outbox))
        _start(partial(self._read_all, self._connection))

    def _finished(self, number: int, future: "Future[Reply]") -> None:
        self._futures.pop(number, None)
        if future.cancelled():
            self._outbox.put(_Ask(number, None))

    def _read_all(self, connection: socket.socket) -> None:
        try:
            with connection, connection.makefile("rb") as reader, contextlib.suppress(OSError):
                while (line := reader.readline()).endswith(b"\n"):
                    answer = msgspec.json.decode(line, type=_Answer)
                    if future := self._futures.get(answer.number):
                        settle(future, answer.reply)
        finally:
            self.close()
