"""Start a fork server, and control the children that it forks. This runs in pytest's process."""

import contextlib
import json
import os
import select
import signal
import socket
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from typing import IO

from pytest_nlsense import real_time
from pytest_nlsense.sandbox import forkserver, interpreter
from pytest_nlsense.sandbox.capture import MAX_BYTES, OutputCapture
from pytest_nlsense.sandbox.scratch import remove_tree


class ForkServerDied(Exception):
    """The fork server has exited. The message is the end of its log."""


class ForkClient:
    """Owns one fork server: its process, its control socket and its temporary folder."""

    def __init__(self, guards: Sequence[str], modules: tuple[str, ...]) -> None:
        self.modules = modules
        self.control, server_end = socket.socketpair()
        with server_end, contextlib.ExitStack() as cleanup:
            cleanup.callback(self.control.close)
            self.root = os.path.realpath(tempfile.mkdtemp(prefix="nlsense-"))
            cleanup.callback(remove_tree, self.root)
            self._log_path = os.path.join(self.root, "log")
            self.process = self._start(server_end.fileno(), guards)
            cleanup.pop_all()

    def _start(self, control_fd: int, guards: Sequence[str]) -> subprocess.Popen[bytes]:
        arguments = (str(control_fd), self.root, ",".join(guards), *self.modules)
        with open(self._log_path, "wb") as log:
            return subprocess.Popen(
                interpreter.command("forkserver", *arguments),
                env=interpreter.environment(),
                cwd=self.root,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[control_fd],
                start_new_session=True,  # Ctrl-C goes to pytest, which then closes the socket
            )

    def send(self, command: bytes, payload: bytes = b"", fds: Sequence[int] = ()) -> None:
        message = forkserver.REQUEST.pack(command, len(payload)) + payload
        try:
            sent = socket.send_fds(self.control, [message], fds) if fds else 0
            if sent < len(message):
                self.control.sendall(message[sent:])
        except OSError:
            raise self.death_error() from None

    def death_error(self) -> ForkServerDied:
        try:
            with open(self._log_path, errors="replace") as log:
                return ForkServerDied(log.read()[-2000:].strip())
        except OSError:
            return ForkServerDied("")

    def close(self) -> None:
        """Stop the server and remove its folder."""
        # Remove the folder first: if Ctrl-C interrupts this, the server is alive to finish it.
        remove_tree(self.root)
        self.control.close()
        self.process.kill()
        self.process.wait()
        remove_tree(self.root)  # an interrupted case may have written more since


def shared_file() -> IO[bytes]:
    """Open an anonymous file, in memory if the system supports that."""
    try:
        return open(os.memfd_create("nlsense", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING), "r+b", 0)
    except (AttributeError, OSError):
        return tempfile.TemporaryFile(buffering=0)


def set_fixed_size(file: IO[bytes], size: int) -> None:
    """Set a file's size and, if the system supports it, seal it against resizing."""
    import fcntl

    file.truncate(size)
    with contextlib.suppress(AttributeError, OSError):
        fcntl.fcntl(file, fcntl.F_ADD_SEALS, fcntl.F_SEAL_GROW | fcntl.F_SEAL_SHRINK)


class ForkedChild:
    """The process that a fork server has forked for one case."""

    def __init__(
        self,
        client: ForkClient,
        private: Sequence[str],
        input_fd: int,
        results_fd: int,
        serve: Callable[[socket.socket], None],
    ) -> None:
        self.capture = OutputCapture()
        self._client = client
        self._serve = serve
        self._exit_status: tuple[int, float] | None = None
        self._pipe, pipe_end = os.pipe()
        self._proxy, proxy_end = socket.socketpair()
        try:
            fds = (input_fd, results_fd, pipe_end, proxy_end.fileno())
            # Unlike msgspec, json can encode a file name that is not valid UTF-8.
            client.send(forkserver.FORK, json.dumps(private).encode(), fds)
        except BaseException:
            self._close()
            raise
        finally:
            os.close(pipe_end)
            proxy_end.close()
        self._poll = select.poll()
        for fd in (self._pipe, self._proxy.fileno(), client.control.fileno()):
            self._poll.register(fd, select.POLLIN)

    def wait(self, seconds: float) -> bool:
        """Handle output and proxy connections for up to `seconds`. Return True if it exited."""
        deadline = real_time.monotonic() + seconds
        while seconds > 0:
            for fd, _ in self._poll.poll(seconds * 1000):
                if fd == self._pipe:
                    if not (chunk := os.read(fd, 65536)):
                        return True
                    self.capture.add(chunk)
                elif fd == self._proxy.fileno():
                    self._receive_connection()
                else:
                    return True  # the server sends nothing unasked, so it has exited
            seconds = deadline - real_time.monotonic()
        return False

    def _receive_connection(self) -> None:
        try:
            data, fds, _, _ = socket.recv_fds(self._proxy, 4096, 4)
        except OSError:
            data, fds = b"", []
        if not data:
            self._poll.unregister(self._proxy)
        for fd in fds:
            try:
                connection = socket.socket(fileno=fd)
            except OSError:
                os.close(fd)
            else:
                self._serve(connection)

    def terminate(self) -> None:
        self._client.send(forkserver.TERMINATE)

    def send_signal(self, number: int) -> None:
        """Signal the child directly. Unlike `terminate`, this is safe in any thread."""
        if self._exit_status is None and self.capture.pid:
            with contextlib.suppress(OSError):
                os.kill(self.capture.pid, number)

    def reap(self) -> tuple[int, float]:
        """Kill the child if it still runs. Return its exit code and CPU seconds."""
        if self._exit_status is None:
            size = forkserver.REAP_REPLY.size
            self._client.send(forkserver.REAP)
            try:
                reply = self._client.control.recv(size, socket.MSG_WAITALL)
            except OSError:
                reply = b""
            if len(reply) < size:
                raise self._client.death_error()
            self._exit_status = forkserver.REAP_REPLY.unpack(reply)
            self._drain()
        return self._exit_status

    def _drain(self) -> None:
        """Read what the child printed after the last wait. A process it started may print on."""
        os.set_blocking(self._pipe, False)
        with contextlib.suppress(BlockingIOError):
            self.capture.add(os.read(self._pipe, MAX_BYTES))

    def close(self) -> None:
        if self._exit_status is None and self.capture.pid:
            with contextlib.suppress(OSError):
                os.killpg(self.capture.pid, signal.SIGKILL)
        self._close()

    def _close(self) -> None:
        os.close(self._pipe)
        self._proxy.close()
