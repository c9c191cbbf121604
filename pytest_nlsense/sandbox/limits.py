"""The limits on a program's resources, and the watchdog that enforces them from outside.

To add a limit, name it in `execution.LimitName`, measure it in `Watchdog._check_usage`, and
describe it in `case/failure/explain.py`. If the kernel can enforce it too, set the rlimit in
`guards/confinement.py`, and recognize the resulting exception in `_limit_from_exception`.
"""

import contextlib
import errno
import signal
import socket
import sys
from typing import Protocol

from pytest_nlsense import real_time
from pytest_nlsense.runtime import wire
from pytest_nlsense.sandbox import scratch
from pytest_nlsense.sandbox.capture import OutputCapture
from pytest_nlsense.sandbox.cores import CoreUse
from pytest_nlsense.sandbox.execution import Execution, LimitName, SandboxError
from pytest_nlsense.tasks.task import Limits

REAL_TIME_FACTOR = 3  # the limit on real time, as a multiple of the limit on CPU time
_BASE_OUTPUT_BYTES, _BASE_OUTPUT_ITEMS = 64 << 20, 100_000
_POLL_SECONDS = 0.05
_START_TIMEOUT_SECONDS = 120


class ModelAccess(Protocol):
    """What the sandbox needs from the gateway's proxy."""

    token: str

    @property
    def should_stop(self) -> bool: ...
    def serve(self, connection: socket.socket) -> None: ...
    def waited(self) -> float: ...


class Child(Protocol):
    """A running program: a `ForkedChild` or a `SpawnedChild`."""

    capture: OutputCapture

    def wait(self, seconds: float) -> bool: ...
    def terminate(self) -> None: ...
    def reap(self) -> tuple[int, float]: ...
    def close(self) -> None: ...


def max_threads(memory_bytes: int) -> int:
    return max(64, memory_bytes >> 22)


def scratch_bytes(limits: Limits) -> int:
    """Return the size limit of the scratch folder: a quarter of the memory limit."""
    return limits.memory << 18


def output_bytes(limits: Limits) -> int:
    """Return the output size limit: 64 MiB, scaled up with the item limit, capped by ulimit."""
    size = _BASE_OUTPUT_BYTES * max(limits.output_items, _BASE_OUTPUT_ITEMS) // _BASE_OUTPUT_ITEMS
    if sys.platform != "win32":
        import resource

        if (ceiling := resource.getrlimit(resource.RLIMIT_FSIZE)[0]) != resource.RLIM_INFINITY:
            size = min(size, ceiling - wire.RESERVE_BYTES)
    if size < wire.RESERVE_BYTES:
        raise SandboxError("The sandbox needs files of 512 KiB. Raise the limit with `ulimit -f`.")
    return size


class Watchdog:
    """Polls one child's resource use, and reports the first limit that it exceeds."""

    def __init__(
        self,
        child: Child,
        spec: wire.RunSpec,
        proxy: ModelAccess,
        outer_seconds: float | None = None,
    ) -> None:
        self._child, self._spec, self._proxy = child, spec, proxy
        self._outer_seconds = outer_seconds
        self._exceeded: LimitName | None = None

    def watch(self) -> None:
        """Block until the child exits or must be killed. Most exit before the first poll."""
        child = self._child
        deadline = real_time.monotonic() + _START_TIMEOUT_SECONDS
        meter = None
        while not child.wait(_POLL_SECONDS):
            if child.capture.pid is None:
                if real_time.monotonic() > deadline:
                    raise SandboxError(
                        f"The sandbox did not start within {_START_TIMEOUT_SECONDS} seconds."
                    )
                continue
            if self._proxy.should_stop:
                return
            meter = meter or _UsageMeter(child.capture.pid, self._proxy)
            if meter.update():
                self._exceeded = self._check_usage(meter)
            if self._exceeded in ("cpu", "real time", "pytest-timeout"):
                child.terminate()  # lets it report the line that it was on
                child.wait(0.2)
            if self._exceeded or meter.has_exited:
                return

    def exceeded_limit(
        self, execution: Execution, exit_code: int, cpu_seconds: float
    ) -> LimitName | None:
        """Return the limit that the reaped child exceeded, even if it did so between two polls."""
        spec = self._spec
        if self._exceeded:
            return self._exceeded
        if cpu_seconds > spec.cpu_seconds or -exit_code == getattr(signal, "SIGXCPU", None):
            return "cpu"
        if scratch.exceeds_limit(spec.scratch, None, spec.scratch_bytes):
            return "scratch"
        return execution.exceeded_limit or _limit_from_exception(execution)

    def _check_usage(self, meter: "_UsageMeter") -> LimitName | None:
        spec = self._spec
        if meter.cpu_seconds > spec.cpu_seconds:
            return "cpu"
        if meter.threads > max_threads(spec.memory_bytes):
            return "threads"
        if meter.memory_bytes > spec.memory_bytes:
            return "memory"
        if scratch.exceeds_limit(spec.scratch, meter.pid, spec.scratch_bytes):
            return "scratch"
        if meter.real_seconds > spec.cpu_seconds * REAL_TIME_FACTOR:
            return "real time"
        if self._outer_seconds and meter.elapsed_seconds > self._outer_seconds:
            return "pytest-timeout"
        return None


class _UsageMeter:
    """A process's resource use since the first poll, so that start-up is not counted."""

    def __init__(self, pid: int, proxy: ModelAccess) -> None:
        import psutil

        self.pid, self._proxy = pid, proxy
        self.has_exited = False
        self.cpu_seconds = self.real_seconds = 0.0
        self.elapsed_seconds = 0.0  # the real time, and the waits for a core
        self.memory_bytes = self.threads = 0
        self._cores = CoreUse(pid)
        self._real_baseline = self._real_clock()
        self._first_core_waits = self._cores.waited_seconds
        with contextlib.suppress(psutil.Error):
            self._process = psutil.Process(pid)
            self._cpu_baseline = max(sum(self._process.cpu_times()[:2]) - _POLL_SECONDS, 0)
            self._memory_baseline = min(self._process.memory_info().rss, 256 << 20)
            return
        self.has_exited = True

    def update(self) -> bool:
        """Take new readings. Return False if the process is gone."""
        import psutil

        if self.has_exited:
            return False
        process = self._process
        try:
            with process.oneshot():
                self.cpu_seconds = sum(process.cpu_times()[:2]) - self._cpu_baseline
                self.memory_bytes = process.memory_info().rss - self._memory_baseline
                self.threads = process.num_threads()
                self.has_exited = self.threads <= 1 and process.status() == psutil.STATUS_ZOMBIE
        except psutil.Error:
            self.has_exited = True
            return False
        self.real_seconds = self._real_clock() - self._real_baseline
        core_waits = self._cores.waited_seconds - self._first_core_waits
        self.elapsed_seconds = self.real_seconds + core_waits
        return True

    def _real_clock(self) -> float:
        """Read a clock that stops while the process waits for a core or for the model."""
        self._cores.update()
        return real_time.monotonic() - self._cores.waited_seconds - self._proxy.waited()


def _limit_from_exception(execution: Execution) -> LimitName | None:
    """Recognize a limit that the kernel enforced, which the program sees as an exception."""
    for located in execution.faults:
        fault = located.fault
        if fault.type.endswith("MemoryError") or fault.errno == errno.ENOMEM:
            return "memory"
        if fault.message == "can't start new thread":
            return "threads"
        if fault.errno == errno.EFBIG:
            return "scratch"
    return None
