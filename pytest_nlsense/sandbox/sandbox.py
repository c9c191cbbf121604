"""The sandbox's entry point: `Sandbox.run` takes a `RunRequest` and returns an `Execution`."""

import contextlib
import itertools
import os
import tempfile
import threading
from collections.abc import Iterator, Sequence
from typing import IO

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.runtime import wire
from pytest_nlsense.sandbox import forkclient, scratch
from pytest_nlsense.sandbox.execution import Execution, Program, SandboxError
from pytest_nlsense.sandbox.feed import PackedFeed
from pytest_nlsense.sandbox.guards import kernel
from pytest_nlsense.sandbox.limits import Child, ModelAccess, Watchdog, output_bytes, scratch_bytes
from pytest_nlsense.sandbox.preload import modules_for
from pytest_nlsense.sandbox.results import decode_results, read_buffer
from pytest_nlsense.tasks.task import Limits

_MAX_IDLE_SERVERS = 6


class RunRequest(Struct, frozen=True, kw_only=True):
    """A program, with its input and limits for one run."""

    program: Program
    feed: PackedFeed
    limits: Limits
    seed: int = 0
    start_only: bool = False
    import_paths: tuple[str, ...] = ()
    private: tuple[str, ...] = ()  # real paths that stay unreadable, even inside a readable folder
    outer_seconds: float | None = None  # pytest-timeout's time, which the caller hands over


class Sandbox:
    """Runs programs, and keeps a pool of idle fork servers between runs. Thread-safe."""

    def __init__(self, guards: Sequence[str] | None = None) -> None:
        self.guards = tuple(kernel.available_guards() if guards is None else guards)
        self._idle: list[forkclient.ForkClient] = []
        self._lock = threading.Lock()
        self._case_numbers = itertools.count()
        self._pid = os.getpid()

    def prestart(self) -> None:
        """Start a fork server in the background, so that it is ready for the first case."""
        if kernel.can_fork() and not self._idle:
            with contextlib.suppress(OSError):  # the first case will report the same error
                self._idle.append(forkclient.ForkClient(self.guards, ()))

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        if self._pid == os.getpid():
            for client in idle:
                client.close()

    def run(self, request: RunRequest, proxy: ModelAccess, *, isolated: bool = True) -> Execution:
        try:
            if not isolated or not kernel.can_fork():
                return _run_unforked(request, proxy, isolated)
            with contextlib.suppress(forkclient.ForkServerDied):
                return self._run_forked(request, proxy)
            return self._run_forked(request, proxy)  # retry once, on another fork server
        except forkclient.ForkServerDied as error:
            raise SandboxError(f"The sandbox's fork server died twice. {error}".strip()) from None
        except OSError as error:
            raise SandboxError(
                f"The sandbox could not be set up: {error}. Check the temporary folder "
                f"({tempfile.gettempdir()}) and this shell's limits (ulimit -a)."
            ) from None

    def _run_forked(self, request: RunRequest, proxy: ModelAccess) -> Execution:
        has_images = any(not name.endswith(".wav") for name in request.feed.media)
        with self._fork_server(modules_for(request.program.source, has_images)) as client:
            folder = os.path.join(client.root, str(next(self._case_numbers)))
            with (
                prepare_case(request, proxy, folder, wire.GATEWAY_ADDRESS) as spec,
                forkclient.shared_file() as results,
            ):
                forkclient.set_fixed_size(results, spec.output_bytes + wire.RESERVE_BYTES)
                with forkclient.shared_file() as inputs:
                    write_input(inputs, spec, request)
                    inputs.seek(0)
                    forkclient.set_fixed_size(inputs, os.fstat(inputs.fileno()).st_size)
                    child = forkclient.ForkedChild(
                        client, request.private, inputs.fileno(), results.fileno(), proxy.serve
                    )
                return _supervise(child, spec, request, proxy, results)

    @contextlib.contextmanager
    def _fork_server(self, modules: tuple[str, ...]) -> Iterator[forkclient.ForkClient]:
        with self._lock:
            if self._pid != os.getpid():  # a forked pytest must not share its parent's servers
                self._pid, self._idle = os.getpid(), []
            client = next((idle for idle in self._idle if idle.modules == modules), None)
            if client:
                self._idle.remove(client)
        client = client or forkclient.ForkClient(self.guards, modules)
        try:
            yield client
        except BaseException:
            client.close()
            raise
        with self._lock:
            self._idle.append(client)
            evicted = self._idle.pop(0) if len(self._idle) > _MAX_IDLE_SERVERS else None
        if evicted:
            evicted.close()


def _run_unforked(request: RunRequest, proxy: ModelAccess, isolated: bool) -> Execution:
    from pytest_nlsense.sandbox.loopback import listening

    with contextlib.ExitStack() as stack:
        root = os.path.realpath(tempfile.mkdtemp(prefix="nlsense-"))
        stack.callback(scratch.remove_tree, root)
        address = stack.enter_context(listening(proxy.serve))
        spec = stack.enter_context(prepare_case(request, proxy, os.path.join(root, "0"), address))
        results = stack.enter_context(open(os.path.join(root, "results"), "w+b", buffering=0))
        results.truncate(spec.output_bytes + wire.RESERVE_BYTES)
        inputs = stack.enter_context(open(os.path.join(root, "input"), "w+b"))
        write_input(inputs, spec, request)
        inputs.seek(0)
        if not isolated:
            from pytest_nlsense.sandbox.inprocess import run_in_process

            run = run_in_process(inputs, results, request.outer_seconds is not None)
            execution = _read_results(results, spec, request)
            if run.timed_out and proxy.waited() > (request.outer_seconds or 0) / 2:
                raise SandboxError(
                    "pytest-timeout ended the case, which spent most of its time waiting for the "
                    "model. Raise --timeout."
                )
            if run.timed_out:
                execution = replace(execution, exceeded_limit="pytest-timeout")
            return replace(execution, stdout=run.stdout, exception=run.exception)
        from pytest_nlsense.sandbox.spawn import SpawnedChild

        return _supervise(SpawnedChild(inputs.name, results.name), spec, request, proxy, results)


@contextlib.contextmanager
def prepare_case(
    request: RunRequest, proxy: ModelAccess, folder: str, gateway: tuple[str, int]
) -> Iterator[wire.RunSpec]:
    """Create the case's folders, yield its `RunSpec`, and remove the folders afterwards."""
    program, limits = request.program, request.limits
    media_dir = folder + "-media" if request.feed.media else ""
    url = f"http://{gateway[0]}:{gateway[1]}/v1"
    os.mkdir(folder)
    try:
        if media_dir:
            request.feed.copy_media(media_dir)
        yield wire.RunSpec(
            source=program.source,
            filename=program.filename,
            driver_file=program.driver_file,
            driver_source=program.driver_source,
            seed=request.seed,
            start_only=request.start_only,
            siblings=list(program.siblings),
            entry_point=program.entry_point,
            import_paths=list(request.import_paths),
            gateway=gateway,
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
        for created in filter(None, (folder, media_dir)):
            try:
                os.rmdir(created)
            except OSError:
                scratch.remove_tree(created)


def write_input(file: IO[bytes], spec: wire.RunSpec, request: RunRequest) -> None:
    file.writelines([msgspec.json.encode(spec) + b"\n", request.feed.payload])


def _read_results(results: IO[bytes], spec: wire.RunSpec, request: RunRequest) -> Execution:
    data = read_buffer(results, spec.output_bytes + wire.RESERVE_BYTES)
    execution = decode_results(data, spec, request.feed.outputs, request.feed.length)
    return replace(execution, outer_seconds=request.outer_seconds)


def _supervise(
    child: Child, spec: wire.RunSpec, request: RunRequest, proxy: ModelAccess, results: IO[bytes]
) -> Execution:
    """Watch a child until it exits, and collect what it did."""
    watchdog = Watchdog(child, spec, proxy, request.outer_seconds)
    try:
        watchdog.watch()
        exit_code, cpu_seconds = child.reap()
    finally:
        child.close()
    stdout = child.capture.text()
    if child.capture.pid is None:
        raise SandboxError(f"The sandbox could not start the program.\n{stdout}")
    execution = _read_results(results, spec, request)
    exceeded = watchdog.exceeded_limit(execution, exit_code, cpu_seconds)
    return replace(execution, exceeded_limit=exceeded, exit_code=exit_code, stdout=stdout)
