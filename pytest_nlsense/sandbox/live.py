"""Start a program for a live run: the same guards as a case, but pipes in place of buffers."""

import contextlib
import os
import signal
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from pytest_nlsense.runtime import wire
from pytest_nlsense.sandbox import forkclient
from pytest_nlsense.sandbox.capture import ForwardedOutput
from pytest_nlsense.sandbox.execution import Execution, Program, SandboxError
from pytest_nlsense.sandbox.feed import PackedFeed
from pytest_nlsense.sandbox.guards.kernel import can_fork
from pytest_nlsense.sandbox.limits import ModelAccess, Watchdog
from pytest_nlsense.sandbox.preload import modules_for
from pytest_nlsense.sandbox.sandbox import RunRequest, prepare_case, write_input
from pytest_nlsense.tasks.task import Limits

MAX_OUTPUT_BYTES = 16 << 20  # of one item
# These stand for no limit: 30 years, and more items than fit in them.
_CPU_SECONDS, _OUTPUT_ITEMS = 1e9, 1 << 62


def live_request(
    program: Program,
    feed: PackedFeed,
    memory: int,
    import_paths: tuple[str, ...],
    private: tuple[str, ...],
) -> RunRequest:
    return RunRequest(
        program=program,
        feed=feed,
        limits=Limits(timeout=_CPU_SECONDS, memory=memory, output_items=_OUTPUT_ITEMS),
        import_paths=import_paths,
        private=private,
    )


class LiveChild:
    """A running program. Write chunks to `feed_fd` once `results_fd` has given READY."""

    def __init__(
        self, child: forkclient.ForkedChild, watchdog: Watchdog, feed_fd: int, results_fd: int
    ) -> None:
        self.feed_fd, self.results_fd = feed_fd, results_fd
        self._child, self._watchdog = child, watchdog

    def wait_for_exit(self) -> None:
        """Enforce the limits until the program exits, or its proxy's `should_stop` is set."""
        self._watchdog.watch()
        self._child.reap()
        if self._child.capture.pid is None:
            output = self._child.capture.text()
            raise SandboxError(f"The sandbox could not start the program.\n{output}")

    def complete(self, execution: Execution) -> Execution:
        """Add what was observed from outside to what the program reported."""
        exit_code, cpu_seconds = self._child.reap()
        exceeded = self._watchdog.exceeded_limit(execution, exit_code, cpu_seconds)
        return replace(execution, exceeded_limit=exceeded, exit_code=exit_code)

    def drop_unread_inputs(self) -> None:
        self._child.send_signal(signal.SIGINT)

    def report_location(self) -> None:
        """Make the program report the line that it is on, and exit."""
        self._child.send_signal(signal.SIGTERM)


@contextlib.contextmanager
def start_live(
    request: RunRequest,
    guards: Sequence[str],
    proxy: ModelAccess,
    on_print: Callable[[bytes], None],
) -> Iterator[LiveChild]:
    with contextlib.ExitStack() as stack:
        try:
            child = _start(stack, request, guards, proxy, on_print)
        except OSError as error:
            raise SandboxError(f"The sandbox could not be set up: {error}.") from None
        try:
            yield child
        except forkclient.ForkServerDied as error:
            raise SandboxError(f"The sandbox's fork server died. {error}".strip()) from None


def _start(
    stack: contextlib.ExitStack,
    request: RunRequest,
    guards: Sequence[str],
    proxy: ModelAccess,
    on_print: Callable[[bytes], None],
) -> LiveChild:
    # A live run always forks. Where libraries make that unsafe, they are loaded after the fork.
    modules = modules_for(request.program.source, False) if can_fork() else ()
    client = forkclient.ForkClient(guards, modules)
    stack.callback(client.close)
    folder = os.path.join(client.root, "0")
    spec = stack.enter_context(prepare_case(request, proxy, folder, wire.GATEWAY_ADDRESS))
    spec = replace(spec, output_bytes=MAX_OUTPUT_BYTES)
    (input_fd, feed_fd), (results_fd, output_fd) = os.pipe(), os.pipe()
    stack.callback(os.close, feed_fd)
    stack.callback(os.close, results_fd)
    try:
        child = forkclient.ForkedChild(client, request.private, input_fd, output_fd, proxy.serve)
    except forkclient.ForkServerDied as error:
        raise OSError(f"its fork server died. {error}".strip()) from None
    finally:
        os.close(input_fd)
        os.close(output_fd)
    stack.callback(child.close)
    child.capture = ForwardedOutput(on_print)
    with open(feed_fd, "wb", closefd=False) as file:
        write_input(file, spec, request)
    return LiveChild(child, Watchdog(child, spec, proxy), feed_fd, results_fd)
