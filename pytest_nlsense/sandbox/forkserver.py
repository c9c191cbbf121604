"""The fork server: a small, single-threaded process that forks one child for each case.

The server never reads a case's data. It only passes file descriptors on, so a child cannot find
an earlier case's data in its memory. It cleans up and exits when the client's socket closes.

Every module that the server imports is copied into every case, so keep its imports few.
"""

import _socket
import array
import contextlib
import gc
import os
import signal
import socket
import struct
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from pytest_nlsense.sandbox.scratch import remove_tree

if TYPE_CHECKING:
    from pytest_nlsense.sandbox.guards.confinement import Confinement

# From the client: a command, and the length of the payload after it. FORK's payload is a JSON
# list of private paths. It comes with four descriptors: the arguments of `_run_child`.
REQUEST = struct.Struct("=cI")
FORK, TERMINATE, REAP = b"F", b"T", b"R"
# The reply to REAP: the exit code (negative for a signal) and the CPU seconds used.
REAP_REPLY = struct.Struct("=id")


class ForkServer:
    def __init__(
        self,
        control: _socket.socket,
        confinement: "Confinement",
        run_case: Callable[[int, int, int, "Confinement"], NoReturn],
    ) -> None:
        self._control = control
        self._confinement = confinement
        self._run_case = run_case
        self._pid = os.getpid()
        self._child_pid: int | None = None

    def serve(self) -> None:
        gc.freeze()  # so that garbage collection in a child does not copy the shared pages
        try:
            while self._handle_request():
                pass
        except ConnectionError:
            pass
        finally:
            if self._child_pid:
                self._reap()

    def _handle_request(self) -> bool:
        """Wait for one request and handle it. Return False if the client has disconnected."""
        header, ancillary, _, _ = self._control.recvmsg(
            REQUEST.size, socket.CMSG_SPACE(64), socket.MSG_WAITALL
        )
        if len(header) < REQUEST.size:
            return False
        command, length = REQUEST.unpack(header)
        if command == FORK:
            private_json = self._control.recv(length, socket.MSG_WAITALL)
            self._fork(private_json, array.array("i", ancillary[0][2]).tolist())
        elif command == TERMINATE and self._child_pid:
            os.kill(self._child_pid, signal.SIGTERM)
        elif command == REAP:
            self._control.sendall(REAP_REPLY.pack(*self._reap()))
        return True

    def _fork(self, private_json: bytes, fds: list[int]) -> None:
        self._confinement.before_fork(private_json)
        self._child_pid = os.fork()
        if self._child_pid == 0:
            try:
                self._run_child(*fds)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        for fd in fds:
            os.close(fd)
        self._confinement.after_fork()

    def _reap(self) -> tuple[int, float]:
        pid, self._child_pid = self._child_pid, None
        assert pid
        os.kill(pid, signal.SIGKILL)
        if not self._confinement.blocks_processes:
            with contextlib.suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
        _, status, usage = os.wait4(pid, 0)
        return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime

    def _run_child(self, input_fd: int, results_fd: int, stdout_fd: int, proxy_fd: int) -> NoReturn:
        # `stdout_fd` stays open too, because the client treats end of file as the end of the case.
        os.dup2(stdout_fd, 1)
        os.dup2(stdout_fd, 2)
        self._control.close()
        os.setpgid(0, 0)
        self._confinement.exit_with_parent(self._pid)
        self._run_case(input_fd, results_fd, proxy_fd, self._confinement)


def main(control_fd: str, root: str, guards: str, *modules: str) -> None:
    try:
        # Imported here because pytest's process imports this module for the message formats.
        from pytest_nlsense.runtime import network
        from pytest_nlsense.sandbox import child, preload
        from pytest_nlsense.sandbox.guards.confinement import Confinement

        control = _socket.socket(fileno=int(control_fd))
        network.install()
        preload.import_modules(modules)
        child.prepare()
        ForkServer(control, Confinement(guards.split(",")), child.run_forked).serve()
    finally:
        remove_tree(root)
    os._exit(0)
