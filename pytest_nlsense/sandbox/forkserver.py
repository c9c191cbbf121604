"""The warm parent: a small, single-threaded process that forks one child for each case.

It never reads a job. It only passes the job's descriptors on, so no child can find an earlier
case's data in its memory. It ends, and tidies up, when the harness's socket closes.
"""

import _socket
import array
import contextlib
import gc
import json
import math
import mmap
import os
import resource
import signal
import socket
import struct
import sys
import traceback
from typing import NoReturn

from pytest_nlsense.runtime import network, wire
from pytest_nlsense.runtime.imports import NamedFinder
from pytest_nlsense.sandbox import child, preload, protocol
from pytest_nlsense.sandbox.guards import kernel, landlock, readable_paths, seccomp
from pytest_nlsense.sandbox.scratch import remove_tree

_OPEN_FILES = 1024
_COMMAND_BYTES = struct.calcsize(protocol.COMMAND)


class ForkServer:
    def __init__(self, control: _socket.socket, guards: list[str], modules: list[str]) -> None:
        self._control = control
        self._pid = os.getpid()
        self._child: int | None = None
        network.install()
        preload.warm([*preload.COMMON, *modules])
        child.prepare()
        kernel.give_up_privileges()
        _lower_limit(resource.RLIMIT_CORE, 0)
        _lower_limit(resource.RLIMIT_NOFILE, _OPEN_FILES)
        self._filter = seccomp.build_filter() if "network" in guards else None
        self._libraries = readable_paths.Libraries() if "files" in guards else None
        if self._libraries:
            sys.meta_path.append(NamedFinder(self._libraries.checkout_packages))
        self._policy = b""
        self._private: list[str] = []
        self._grants: list[landlock.Grant] = []
        self._ruleset: landlock.Ruleset | None = None
        self._own_data = _data_bytes()
        gc.freeze()  # a child's collections then leave the shared pages alone

    def serve(self) -> None:
        try:
            while self._obey():
                pass
        except ConnectionError:
            pass
        finally:
            if self._child:
                self._reap()

    def _obey(self) -> bool:
        header, passed, _, _ = self._control.recvmsg(
            _COMMAND_BYTES, socket.CMSG_SPACE(64), socket.MSG_WAITALL
        )
        if len(header) < _COMMAND_BYTES:
            return False
        command, length = struct.unpack(protocol.COMMAND, header)
        if command == protocol.FORK:
            policy = self._control.recv(length, socket.MSG_WAITALL)
            self._fork(policy, array.array("i", passed[0][2]).tolist())
        elif command == protocol.TERMINATE and self._child:
            os.kill(self._child, signal.SIGTERM)
        elif command == protocol.REAP:
            self._control.sendall(struct.pack(protocol.REAPED, *self._reap()))
        return True

    def _fork(self, policy: bytes, fds: list[int]) -> None:
        if self._libraries:
            if policy != self._policy:
                self._policy, self._private = policy, json.loads(policy)
                self._grants = self._libraries.grants(self._private)
            self._ruleset = landlock.Ruleset()
            self._ruleset.grant(self._grants)
        self._child = os.fork()
        if self._child == 0:
            try:
                self._become_child(*fds)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        for fd in fds:
            os.close(fd)
        if self._ruleset:
            self._ruleset.close()

    def _reap(self) -> tuple[int, float]:
        pid, self._child = self._child, None
        assert pid
        os.kill(pid, signal.SIGKILL)
        if not self._filter:  # it may have started processes
            with contextlib.suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
        _, status, usage = os.wait4(pid, 0)
        return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime

    def _become_child(
        self, job_fd: int, results_fd: int, prints_fd: int, proxy_fd: int
    ) -> NoReturn:
        # `prints_fd` stays open as well: the harness takes the pipe's end for the case's end.
        os.dup2(prints_fd, 1)
        os.dup2(prints_fd, 2)
        self._control.close()
        os.setpgid(0, 0)
        kernel.die_with_parent()
        if os.getppid() != self._pid:
            os._exit(1)
        with open(job_fd, "rb", buffering=0) as file:
            job, feed = child.read_job(file.readall())
        results = mmap.mmap(results_fd, 0)
        os.close(results_fd)
        network.GatewaySocket.proxy = _socket.socket(
            socket.AF_UNIX, socket.SOCK_STREAM, 0, proxy_fd
        )
        self._confine(job)
        child.run_and_exit(job, feed, results)

    def _confine(self, job: wire.RunSpec) -> None:
        # The harness measures CPU time more finely; this is for when the harness is held up.
        _lower_limit(resource.RLIMIT_CPU, math.ceil(job.cpu_seconds) + 1)
        _lower_limit(resource.RLIMIT_FSIZE, job.scratch_bytes)
        if sys.platform == "linux":
            _lower_limit(resource.RLIMIT_DATA, self._own_data + job.memory_bytes)
        if self._ruleset:
            own = [job.media_dir, "/proc/self", *job.siblings]
            if os.path.isfile(job.filename):
                own.append(job.filename)
            self._ruleset.grant((path, landlock.READ) for path in own if path)
            self._ruleset.grant(readable_paths.readable(job.import_paths, self._private))
            self._ruleset.grant([(job.scratch, landlock.WRITE)])
            self._ruleset.enforce()
        if self._filter:
            seccomp.enforce(self._filter)


def _lower_limit(kind: int, value: int) -> None:
    _, hard = resource.getrlimit(kind)
    value = min(value, sys.maxsize if hard == resource.RLIM_INFINITY else hard)
    resource.setrlimit(kind, (value, value))


def _data_bytes() -> int:
    """The memory that this process holds already, which is not the agent's to answer for."""
    try:
        with open("/proc/self/statm", "rb") as file:
            return int(file.read().split()[5]) * mmap.PAGESIZE
    except OSError:
        return 0


def main(control_fd: str, root: str, guards: str, *modules: str) -> None:
    try:
        control = _socket.socket(fileno=int(control_fd))
        ForkServer(control, guards.split(","), list(modules)).serve()
    finally:
        remove_tree(root)
    os._exit(0)
