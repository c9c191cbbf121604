"""The harness's end of a warm parent, and of the child that it forks for a case."""

import contextlib
import os
import select
import signal
import socket
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from typing import IO

from pytest_nlsense.sandbox import interpreter, protocol
from pytest_nlsense.sandbox.capture import Prints
from pytest_nlsense.sandbox.scratch import remove_tree


class ParentDied(Exception):
    """The warm parent is gone. The message holds its last words."""


class Parent:
    def __init__(self, guards: Sequence[str], modules: tuple[str, ...]) -> None:
        self.modules = modules
        self.control, theirs = socket.socketpair()
        with theirs, contextlib.ExitStack() as undo:
            undo.callback(self.control.close)
            self.root = os.path.realpath(tempfile.mkdtemp(prefix="nlsense-"))
            undo.callback(remove_tree, self.root)
            self._log = os.path.join(self.root, "log")
            self.process = self._start(theirs.fileno(), guards)
            undo.pop_all()

    def _start(self, control_fd: int, guards: Sequence[str]) -> subprocess.Popen[bytes]:
        arguments = (str(control_fd), self.root, ",".join(guards), *self.modules)
        with open(self._log, "wb") as log:
            return subprocess.Popen(
                interpreter.command("forkserver", *arguments),
                env=interpreter.environment(),
                cwd=self.root,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[control_fd],
                start_new_session=True,  # Ctrl-C is for the harness, which then closes the socket
            )

    def send(self, command: bytes, policy: bytes = b"", fds: Sequence[int] = ()) -> None:
        message = struct.pack(protocol.COMMAND, command, len(policy)) + policy
        try:
            sent = socket.send_fds(self.control, [message], fds) if fds else 0
            if sent < len(message):
                self.control.sendall(message[sent:])
        except OSError:
            raise self.died() from None

    def died(self) -> ParentDied:
        try:
            with open(self._log, errors="replace") as log:
                return ParentDied(log.read()[-2000:].strip())
        except OSError:
            return ParentDied("")

    def close(self) -> None:
        """End an idle parent, or one whose child has been reaped."""
        # First, while the parent lives: if Ctrl-C stops us here, it finishes the job.
        remove_tree(self.root)
        self.control.close()
        self.process.kill()
        self.process.wait()
        remove_tree(self.root)  # what an interrupted case's child wrote meanwhile


def shared_file() -> IO[bytes]:
    """A file with no name, in memory where the system has such files."""
    try:
        return open(os.memfd_create("nlsense", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING), "r+b", 0)
    except (AttributeError, OSError):
        return tempfile.TemporaryFile(buffering=0)


def fix_size(file: IO[bytes], size: int) -> None:
    import fcntl

    file.truncate(size)
    with contextlib.suppress(AttributeError, OSError):
        fcntl.fcntl(file, fcntl.F_ADD_SEALS, fcntl.F_SEAL_GROW | fcntl.F_SEAL_SHRINK)


class ForkedChild:
    def __init__(
        self,
        parent: Parent,
        policy: bytes,
        job: Sequence[bytes],
        results: IO[bytes],
        serve: Callable[[socket.socket], None],
    ) -> None:
        self.prints = Prints()
        self._parent = parent
        self._serve = serve
        self._reaped: tuple[int, float] | None = None
        self._pipe, pipe_end = os.pipe()
        self._proxy, proxy_end = socket.socketpair()
        try:
            with shared_file() as file:
                file.writelines(job)
                file.seek(0)
                fds = (file.fileno(), results.fileno(), pipe_end, proxy_end.fileno())
                parent.send(protocol.FORK, policy, fds)
        except BaseException:
            self._close()
            raise
        finally:
            os.close(pipe_end)
            proxy_end.close()
        self._poll = select.poll()
        for fd in (self._pipe, self._proxy.fileno(), parent.control.fileno()):
            self._poll.register(fd, select.POLLIN)

    def wait(self, seconds: float) -> bool:
        """Take in prints and connections for so long. True as soon as the child has ended."""
        deadline = time.monotonic() + seconds
        while seconds > 0:
            for fd, _ in self._poll.poll(seconds * 1000):
                if fd == self._pipe:
                    if not (chunk := os.read(fd, 65536)):
                        return True
                    self.prints.add(chunk)
                elif fd == self._proxy.fileno():
                    self._take_connection()
                else:
                    return True  # the parent speaks only when asked, so it is gone
            seconds = deadline - time.monotonic()
        return False

    def _take_connection(self) -> None:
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
        self._parent.send(protocol.TERMINATE)

    def reap(self) -> tuple[int, float]:
        """Kill the child if it still runs. Gives its exit code and its CPU seconds."""
        if self._reaped is None:
            size = struct.calcsize(protocol.REAPED)
            self._parent.send(protocol.REAP)
            try:
                reply = self._parent.control.recv(size, socket.MSG_WAITALL)
            except OSError:
                reply = b""
            if len(reply) < size:
                raise self._parent.died()
            self._reaped = struct.unpack(protocol.REAPED, reply)
        return self._reaped

    def close(self) -> None:
        if self._reaped is None and self.prints.pid:
            with contextlib.suppress(OSError):
                os.killpg(self.prints.pid, signal.SIGKILL)
        self._close()

    def _close(self) -> None:
        os.close(self._pipe)
        self._proxy.close()
