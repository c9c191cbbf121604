"""Watches a child from outside, and ends it when it passes a limit."""

import contextlib
import socket
import sys
import time
from typing import Protocol

from pytest_nlsense.runtime import wire
from pytest_nlsense.runtime.wire import RunSpec
from pytest_nlsense.sandbox import scratch
from pytest_nlsense.sandbox.capture import Prints
from pytest_nlsense.sandbox.execution import LimitName, SandboxError
from pytest_nlsense.tasks.task import Limits

REAL_TIME_FACTOR = 3
_OUTPUT_BYTES, _OUTPUT_ITEMS = 64 << 20, 100_000
_LOOK_SECONDS = 0.05
_START_SECONDS = 120


class Proxy(Protocol):
    """A program's way to the model."""

    token: str

    @property
    def should_stop(self) -> bool: ...
    def serve(self, connection: socket.socket) -> None: ...
    def waited(self) -> float: ...


class Child(Protocol):
    prints: Prints

    def wait(self, seconds: float) -> bool: ...
    def terminate(self) -> None: ...
    def reap(self) -> tuple[int, float]: ...
    def close(self) -> None: ...


def max_threads(memory_bytes: int) -> int:
    return max(64, memory_bytes >> 22)


def output_bytes(limits: Limits) -> int:
    """64 MiB, growing with the limit on items, within any limit on a file's size."""
    size = _OUTPUT_BYTES * max(limits.output_items, _OUTPUT_ITEMS) // _OUTPUT_ITEMS
    if sys.platform != "win32":
        import resource

        if (ceiling := resource.getrlimit(resource.RLIMIT_FSIZE)[0]) != resource.RLIM_INFINITY:
            size = min(size, ceiling - wire.RESERVE_BYTES)
    if size < wire.RESERVE_BYTES:
        raise SandboxError("The sandbox needs files of 512 KiB. Raise the limit with `ulimit -f`.")
    return size


def scratch_bytes(limits: Limits) -> int:
    return limits.memory << 18


def watch(child: Child, job: RunSpec, proxy: Proxy) -> LimitName | None:
    """Return when the child has ended, or has been told to. Most end before the first look."""
    deadline = time.monotonic() + _START_SECONDS
    meter = None
    while not child.wait(_LOOK_SECONDS):
        if child.prints.pid is None:
            if time.monotonic() > deadline:
                raise SandboxError(f"The sandbox did not start within {_START_SECONDS} seconds.")
            continue
        if proxy.should_stop:
            return None
        meter = meter or _Meter(child.prints.pid, job, proxy)
        if breach := meter.breach():
            if breach in ("cpu", "real time"):
                child.terminate()  # so that it says where it was
                child.wait(0.2)
            return breach
        if meter.has_ended:
            return None
    return None


class _Meter:
    """Counts from its first look, so that the time taken to start is not the program's."""

    def __init__(self, pid: int, job: RunSpec, proxy: Proxy) -> None:
        import psutil

        self.has_ended = False
        self._pid, self._job, self._proxy = pid, job, proxy
        self._started = time.monotonic()
        self._queued_before = self._queued()
        self._waited_before = proxy.waited()
        self._cpu_before = self._memory_before = 0.0
        with contextlib.suppress(psutil.Error):
            self._process = psutil.Process(pid)
            self._cpu_before = max(sum(self._process.cpu_times()[:2]) - _LOOK_SECONDS, 0)
            self._memory_before = min(self._process.memory_info().rss, 256 << 20)
            return
        self.has_ended = True

    def breach(self) -> LimitName | None:
        import psutil

        job = self._job
        if self.has_ended:
            return None
        try:
            with self._process.oneshot():
                cpu = sum(self._process.cpu_times()[:2]) - self._cpu_before
                memory = self._process.memory_info().rss - self._memory_before
                threads = self._process.num_threads()
                self.has_ended = threads <= 1 and self._process.status() == psutil.STATUS_ZOMBIE
        except psutil.Error:
            self.has_ended = True
            return None
        # Waiting for a core, or for the model, is not the program's doing.
        real = time.monotonic() - self._started
        real -= self._queued() - self._queued_before + self._proxy.waited() - self._waited_before
        if cpu > job.cpu_seconds:
            return "cpu"
        if threads > max_threads(job.memory_bytes):
            return "threads"
        if memory > job.memory_bytes:
            return "memory"
        if scratch.is_over(job.scratch, self._pid, job.scratch_bytes):
            return "scratch"
        return "real time" if real > job.cpu_seconds * REAL_TIME_FACTOR else None

    def _queued(self) -> float:
        """Seconds that the process was ready to run but had no core. Only Linux tells."""
        try:
            with open(f"/proc/{self._pid}/schedstat", "rb") as file:
                return int(file.read().split()[1]) / 1e9
        except (OSError, IndexError):
            return 0.0
