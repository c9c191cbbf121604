"""Sockets and selectors that wait on the scheduler, and model calls that take no virtual time.

A response from the gateway is read whole, and only when every thread is waiting. How its bytes
arrive, and how fast the model is, can then change neither the order of threads nor the clock.
"""

import contextlib
import itertools
import re
import selectors
import socket
import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pytest_nlsense.runtime.patches import Patches
from pytest_nlsense.runtime.scheduler.core import ModelCall, Scheduler, running
from pytest_nlsense.runtime.scheduler.event_loops import running_loop
from pytest_nlsense.runtime.scheduler.polling import SWITCH_COST
from pytest_nlsense.runtime.scheduler.real import real

_raw: Any = socket.socket.__base__  # the C type, whose methods are not patched
_READ = selectors.EVENT_READ
_CHUNK = 1 << 16


class _Connection:
    """A connection to the gateway."""

    def __init__(self, sock: socket.socket) -> None:
        self.socket = weakref.ref(sock)
        self.number = 0  # of the request in flight, or 0
        self.response = bytearray()  # what the agent may read now
        self.is_at_end = False
        self._received = bytearray()

    def is_ready(self) -> bool:
        return bool(self.response) or self.is_at_end

    def calls(self) -> list[ModelCall]:
        return [self] if self.number else []

    def fileno(self) -> int:
        sock = self.socket()
        return sock.fileno() if sock else -1

    def receive(self) -> None:
        self.number = 0
        sock, data, size = self.socket(), self._received, None
        with contextlib.suppress(OSError), _blocking(sock):
            while (size := size or _response_size(data)) is None or len(data) < size:
                if not (chunk := _raw.recv(sock, _CHUNK)):
                    break
                data += chunk
        is_whole = size is not None and len(data) >= size
        self.response += data[:size]
        del data[:size]
        head = self.response[: self.response.find(b"\r\n\r\n")].lower()
        self.is_at_end = not is_whole or b"\nconnection: close" in head

    def read(self, scheduler: Scheduler, sock: socket.socket, size: int, flags: int) -> bytes:
        if not self.is_ready():
            if sock.gettimeout() == 0:
                raise BlockingIOError
            scheduler.wait(watch=self) if self.number else self.receive()
        data = bytes(self.response[:size])
        if not flags & socket.MSG_PEEK:
            del self.response[:size]
        return data


def _response_size(data: bytearray) -> int | None:
    """Return the length of the first response. The gateway always sends Content-Length."""
    end = data.find(b"\r\n\r\n")
    if end < 0:
        return None
    length = re.search(rb"(?i)\ncontent-length: *(\d+)", data[:end])
    return end + 4 + (int(length[1]) if length else 0)


@contextlib.contextmanager
def _blocking(sock: Any) -> Iterator[None]:
    timeout = sock.gettimeout()
    if timeout is not None:
        sock.settimeout(None)
    try:
        yield
    finally:
        if timeout is not None:
            sock.settimeout(timeout)


class GatewayConnections:
    def __init__(self, address: tuple[str, int] | None) -> None:
        self.address = address
        self.by_fd: dict[int, _Connection] = {}
        self._numbers = itertools.count(1)

    def find(self, fd: int) -> _Connection | None:
        connection = self.by_fd.get(fd)
        if connection and not ((sock := connection.socket()) and sock.fileno() == fd):
            del self.by_fd[fd]
            return None
        return connection

    def send(self, sock: socket.socket, data: Any) -> int | None:
        """Send all of `data` and return its size, if `sock` is connected to the gateway."""
        connection = self.find(sock.fileno())
        if connection is None:
            if sock.family != socket.AF_INET or sock.getpeername() != self.address:
                return None
            connection = self.by_fd[sock.fileno()] = _Connection(sock)
        connection.number = connection.number or next(self._numbers)
        with _blocking(sock):
            _raw.sendall(sock, data)
        return memoryview(data).nbytes


class _Current:
    gateway = GatewayConnections(None)


current = _Current()


class FileWatch:
    """Waits for `poll` to report events. It is asked again whenever every thread is waiting."""

    def __init__(self, poll: Callable[[], Any], reading: Iterable[int] = ()) -> None:
        self._poll = poll
        self._reading = reading

    def is_ready(self) -> bool:
        return bool(self._poll())

    def calls(self) -> list[ModelCall]:
        if not current.gateway.by_fd:
            return []
        connections = filter(None, map(current.gateway.find, self._reading))
        return [call for connection in connections for call in connection.calls()]

    def wait(self, scheduler: Scheduler, timeout: float | None) -> Any:
        events = self._poll()
        if events or (timeout is not None and timeout <= 0):
            return events
        wait = scheduler.wait_exactly if running_loop() else scheduler.wait
        return self._poll() if wait(timeout, self) else events


def watch_selector(selector: Any) -> FileWatch:
    gateway, real_select = current.gateway, selector.select.real
    if not gateway.by_fd:
        return FileWatch(lambda: real_select(selector, 0))
    keys = [key for key in selector.get_map().values() if key.events & _READ]

    def poll() -> list[tuple[selectors.SelectorKey, int]]:
        found = [
            (key, events & ~_READ if gateway.find(key.fd) else events)
            for key, events in real_select(selector, 0)
        ]
        found += [(k, _READ) for k in keys if (each := gateway.find(k.fd)) and each.is_ready()]
        return [(key, events) for key, events in found if events]

    return FileWatch(poll, [key.fd for key in keys])


def select_first_answered(selector: Any) -> Any:
    """Select among model calls whose order the caller hides, so that a slow one delays no other.

    The order stays fixed while another thread has work, since that thread could observe it.
    """
    scheduler = running()
    if scheduler is None or scheduler.is_live or scheduler.has_work_now():
        return selector.select()
    return selector.select.real(selector)


class _VirtualSelect:
    def select(self, readers: Any, writers: Any, others: Any, timeout: float | None = None) -> Any:
        scheduler = running()
        if scheduler is None:
            return real.select(readers, writers, others, timeout)
        fds = {each: each if isinstance(each, int) else each.fileno() for each in readers}

        def poll() -> Any:
            readable, *rest = real.select(fds, writers, others, 0) if fds or writers else ([],) * 3
            readable = [
                each
                for each, fd in fds.items()
                if (found.is_ready() if (found := current.gateway.find(fd)) else each in readable)
            ]
            return (readable, *rest) if readable or any(rest) else None

        return FileWatch(poll, fds.values()).wait(scheduler, timeout) or ([], [], [])


def replacements() -> list[tuple[object, object]]:
    return [(real.select, _VirtualSelect().select)]


def patch_selectors(patches: Patches) -> None:
    for name in ("SelectSelector", "PollSelector", "EpollSelector", "KqueueSelector"):
        if selector_class := getattr(selectors, name, None):
            patches.attribute(selector_class, "select", _virtual_select(selector_class.select))


def _virtual_select(real_select: Callable[..., Any]) -> Callable[..., Any]:
    def select(self: Any, timeout: float | None = None) -> Any:
        scheduler = running()
        if scheduler is None:
            return real_select(self, timeout)
        scheduler.throttle.cost += SWITCH_COST
        return watch_selector(self).wait(scheduler, timeout)

    select.real = real_select  # type: ignore[attr-defined]
    return select


def patch_sockets(patches: Patches) -> None:
    def connect(self: socket.socket, address: Any) -> None:
        is_gateway = running() and address == current.gateway.address
        with _blocking(self) if is_gateway else contextlib.nullcontext():
            _raw.connect(self, address)

    def send(self: socket.socket, data: Any, flags: int = 0) -> int:
        sent = current.gateway.send(self, data) if running() else None
        return _raw.send(self, data, flags) if sent is None else sent

    def sendall(self: socket.socket, data: Any, flags: int = 0) -> None:
        if not running() or current.gateway.send(self, data) is None:
            _raw.sendall(self, data, flags)

    def sendmsg(self: socket.socket, buffers: Any, *more: Any) -> int:
        if running() and not more:
            return send(self, b"".join(buffers))
        return int(_raw.sendmsg(self, buffers, *more))

    def recv(self: socket.socket, size: int, flags: int = 0) -> bytes:
        data = _read(self, size, flags)
        return _raw.recv(self, size, flags) if data is None else data

    def recv_into(self: socket.socket, buffer: Any, nbytes: int = 0, flags: int = 0) -> int:
        view = memoryview(buffer).cast("B")
        data = _read(self, nbytes or len(view), flags)
        if data is None:
            return int(_raw.recv_into(self, buffer, nbytes, flags))
        view[: len(data)] = data
        return len(data)

    for method in (connect, send, sendall, sendmsg, recv, recv_into):
        if hasattr(_raw, method.__name__):
            patches.attribute(socket.socket, method.__name__, method)


def _read(sock: socket.socket, size: int, flags: int) -> bytes | None:
    """Return data from the gateway. For any other socket, return None once it can be read."""
    scheduler = running()
    if scheduler is None:
        return None
    if connection := current.gateway.find(sock.fileno()):
        return connection.read(scheduler, sock, size, flags)
    # A socket pair connects two of the agent's threads.
    if sock.gettimeout() != 0 and sock.family == getattr(socket, "AF_UNIX", None):
        watch = FileWatch(lambda: real.select([sock], [], [], 0)[0])
        if not watch.wait(scheduler, sock.gettimeout()):
            raise TimeoutError("timed out")
    return None
