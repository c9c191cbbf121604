"""The sandbox as the rest of the project sees it: a program and a feed in, an execution out."""

import contextlib
import errno
import itertools
import json
import os
import signal
import tempfile
import threading
from collections.abc import Iterator, Sequence
from typing import IO

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.runtime import wire
from pytest_nlsense.sandbox import forkclient, scratch
from pytest_nlsense.sandbox.execution import (
    Execution,
    LimitName,
    Program,
    SandboxError,
    decode_results,
    read_buffer,
)
from pytest_nlsense.sandbox.feed import PackedFeed
from pytest_nlsense.sandbox.guards import kernel
from pytest_nlsense.sandbox.limits import Child, Proxy, output_bytes, scratch_bytes, watch
from pytest_nlsense.sandbox.warmth import modules_for
from pytest_nlsense.tasks.task import Limits

_MOST_IDLE_PARENTS = 6


class RunRequest(Struct, frozen=True, kw_only=True):
    """One run of one program."""

    program: Program
    feed: PackedFeed
    limits: Limits
    seed: int = 0
    start_only: bool = False
    import_paths: tuple[str, ...] = ()
    private: tuple[str, ...] = ()  # real paths that stay unreadable, even inside a readable folder


class Sandbox:
    """Keeps warm parents between runs. Several threads may run programs at once."""

    def __init__(self, guards: Sequence[str] | None = None) -> None:
        self.guards = tuple(kernel.available_guards() if guards is None else guards)
        self._idle: list[forkclient.Parent] = []
        self._lock = threading.Lock()
        self._numbers = itertools.count()
        self._pid = os.getpid()

    def prestart(self) -> None:
        """Start a parent now, to be ready by the first case."""
        if hasattr(os, "fork") and not self._idle:
            with contextlib.suppress(OSError):  # the first case will meet it again, and say so
                self._idle.append(forkclient.Parent(self.guards, ()))

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        if self._pid == os.getpid():
            for parent in idle:
                parent.close()

    def run(self, order: RunRequest, proxy: Proxy, *, isolated: bool = True) -> Execution:
        try:
            if not isolated or not hasattr(os, "fork"):
                return _run_unforked(order, proxy, isolated)
            with contextlib.suppress(forkclient.ParentDied):
                return self._run_forked(order, proxy)
            return self._run_forked(order, proxy)
        except forkclient.ParentDied as death:
            raise SandboxError(f"The sandbox's warm parent died twice. {death}".strip()) from None
        except OSError as error:
            raise SandboxError(
                f"The sandbox could not be set up: {error}. Check the temporary folder "
                f"({tempfile.gettempdir()}) and this shell's limits (ulimit -a)."
            ) from None

    def _run_forked(self, order: RunRequest, proxy: Proxy) -> Execution:
        has_images = any(not name.endswith(".wav") for name in order.feed.media)
        with self._parent(modules_for(order.program.source, has_images)) as parent:
            folder = os.path.join(parent.root, str(next(self._numbers)))
            with (
                _job(order, proxy, folder, wire.GATEWAY_ADDRESS) as job,
                forkclient.shared_file() as results,
            ):
                forkclient.fix_size(results, job.output_bytes + wire.RESERVE_BYTES)
                policy = json.dumps(order.private).encode()  # it can spell any file name
                child = forkclient.ForkedChild(
                    parent, policy, _lines(job, order), results, proxy.serve
                )
                return _see_through(child, job, order, proxy, results)

    @contextlib.contextmanager
    def _parent(self, modules: tuple[str, ...]) -> Iterator[forkclient.Parent]:
        with self._lock:
            if self._pid != os.getpid():  # a fork of the harness must not share its parents
                self._pid, self._idle = os.getpid(), []
            parent = next((idle for idle in self._idle if idle.modules == modules), None)
            if parent:
                self._idle.remove(parent)
        parent = parent or forkclient.Parent(self.guards, modules)
        try:
            yield parent
        except BaseException:
            parent.close()
            raise
        with self._lock:
            self._idle.append(parent)
            spare = self._idle.pop(0) if len(self._idle) > _MOST_IDLE_PARENTS else None
        if spare:
            spare.close()


def _run_unforked(order: RunRequest, proxy: Proxy, isolated: bool) -> Execution:
    from pytest_nlsense.sandbox.loopback import listening

    with contextlib.ExitStack() as stack:
        root = os.path.realpath(tempfile.mkdtemp(prefix="nlsense-"))
        stack.callback(scratch.remove_tree, root)
        address = stack.enter_context(listening(proxy.serve))
        job = stack.enter_context(_job(order, proxy, os.path.join(root, "0"), address))
        results = stack.enter_context(open(os.path.join(root, "results"), "w+b", buffering=0))
        results.truncate(job.output_bytes + wire.RESERVE_BYTES)
        if not isolated:
            from pytest_nlsense.sandbox.inprocess import run_here

            stdout, exception = run_here(b"".join(_lines(job, order)), results)
            return replace(_read(results, job, order), stdout=stdout, exception=exception)
        from pytest_nlsense.sandbox.spawn import FreshChild

        with open(os.path.join(root, "job"), "wb") as file:
            file.writelines(_lines(job, order))
        return _see_through(FreshChild(file.name, results.name), job, order, proxy, results)


@contextlib.contextmanager
def _job(
    order: RunRequest, proxy: Proxy, folder: str, gateway: tuple[str, int]
) -> Iterator[wire.RunSpec]:
    """The job, with its folders in place until it is over."""
    program, limits = order.program, order.limits
    media_dir = folder + "-media" if order.feed.media else ""
    url = f"http://{gateway[0]}:{gateway[1]}/v1"
    os.mkdir(folder)
    try:
        if media_dir:
            order.feed.copy_media(media_dir)
        yield wire.RunSpec(
            source=program.source,
            filename=program.filename,
            driver_file=program.driver_file,
            driver_source=program.driver_source,
            seed=order.seed,
            start_only=order.start_only,
            siblings=list(program.siblings),
            import_paths=list(order.import_paths),
            scratch=folder,
            media_dir=media_dir,
            environment={
                "HOME": folder,
                "TMPDIR": folder,
                "OPENAI_BASE_URL": url,
                "OPENAI_API_BASE": url,  # LangChain's name for it
                "OPENAI_API_KEY": proxy.token,
            },
            cpu_seconds=limits.timeout,
            memory_bytes=limits.memory << 20,
            scratch_bytes=scratch_bytes(limits),
            output_items=limits.output_items,
            output_bytes=output_bytes(limits),
        )
    finally:
        for made in filter(None, (folder, media_dir)):
            try:
                os.rmdir(made)
            except OSError:
                scratch.remove_tree(made)


def _lines(job: wire.RunSpec, order: RunRequest) -> list[bytes]:
    return [msgspec.json.encode(job) + b"\n", order.feed.payload]


def _read(results: IO[bytes], job: wire.RunSpec, order: RunRequest) -> Execution:
    data = read_buffer(results, job.output_bytes + wire.RESERVE_BYTES)
    return decode_results(data, job, order.feed.outputs, order.feed.length)


def _see_through(
    child: Child, job: wire.RunSpec, order: RunRequest, proxy: Proxy, results: IO[bytes]
) -> Execution:
    try:
        breach = watch(child, job, proxy)
        exit_code, cpu_seconds = child.reap()
    finally:
        child.close()
    if child.prints.pid is None:
        raise SandboxError(f"The sandbox could not start the program.\n{child.prints.text()}")
    execution = _read(results, job, order)
    if cpu_seconds > job.cpu_seconds or -exit_code == getattr(signal, "SIGXCPU", None):
        breach = breach or "cpu"
    if scratch.is_over(job.scratch, None, job.scratch_bytes):
        breach = breach or "scratch"
    breach = breach or execution.exceeded_limit or _refusal(execution)
    return replace(
        execution, exceeded_limit=breach, exit_code=exit_code, stdout=child.prints.text()
    )


def _refusal(execution: Execution) -> LimitName | None:
    """A limit that the kernel enforced, and that the program met as an exception."""
    for placed in execution.faults:
        fault = placed.fault
        if fault.type.endswith("MemoryError") or fault.errno == errno.ENOMEM:
            return "memory"
        if fault.message == "can't start new thread":
            return "threads"
        if fault.errno == errno.EFBIG:
            return "scratch"
    return None
