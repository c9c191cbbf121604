"""Supervise a live run, from the agent's start to the exit code."""

import codecs
import contextlib
import signal
import threading
import time
from collections.abc import Iterator, Sequence

from msgspec import Struct

from pytest_nlsense.case.failure.explain import describe_deadlock, describe_exit, format_frames
from pytest_nlsense.gateway.settings import ModelSettings
from pytest_nlsense.live.items import ItemParser
from pytest_nlsense.live.lines import now, report, to_stderr
from pytest_nlsense.live.models import LiveProxy
from pytest_nlsense.live.receiver import OutputReceiver
from pytest_nlsense.live.recorder import InputRecorder
from pytest_nlsense.live.sender import InputSender
from pytest_nlsense.live.tables import visible_rows
from pytest_nlsense.sandbox.execution import Execution, Program
from pytest_nlsense.sandbox.feed import open_live_feed, pack_feed
from pytest_nlsense.sandbox.live import MAX_OUTPUT_BYTES, LiveChild, live_request, start_live
from pytest_nlsense.tasks.task import Task, Timeline

_DRAIN_SECONDS = 1  # after a signal, for the items that have already been read
_STOP_SECONDS = 10  # after those, for the agent to stop


class LiveSettings(Struct, frozen=True, kw_only=True):
    program: Program
    task: Task | None
    tables: Timeline | None  # with a task: the rows that come before standard input
    stream: str | None  # the stream of bare items
    record: str | None
    memory: int  # MiB
    guards: Sequence[str]
    paths: tuple[str, ...]
    private: tuple[str, ...]
    models: ModelSettings


def run_live(settings: LiveSettings) -> int:
    """Run the agent until its input ends or a signal comes, and return the exit code."""
    task, tables = settings.task, settings.tables
    if task and tables:
        feed = pack_feed(task, tables, with_hidden=False, is_live=True)
    else:
        feed = open_live_feed([] if settings.stream is None else [settings.stream], now())
    request = live_request(
        settings.program, feed, settings.memory, settings.paths, settings.private
    )
    recorder = None if settings.record is None else InputRecorder(settings.record, task)
    if recorder and settings.stream is not None:
        recorder.add_input(settings.stream)
    decode = codecs.getincrementaldecoder("utf-8")("replace").decode
    with (
        contextlib.closing(LiveProxy(settings.models)) as proxy,
        start_live(request, settings.guards, proxy, lambda data: to_stderr(decode(data))) as child,
    ):
        parser = ItemParser(task, settings.stream, settings.paths)
        sender = InputSender(child.feed_fd, parser, recorder)
        shutdown = _Shutdown(sender, child, proxy)

        def start_input() -> None:
            if recorder and task and tables and not sender.has_started:
                recorder.add_chunk(visible_rows(task, tables))
            sender.start()

        receiver = OutputReceiver(feed.outputs, recorder, start_input, shutdown.begin)
        thread = threading.Thread(target=receiver.receive_all, args=[child.results_fd], daemon=True)
        with shutdown.on_signals():
            thread.start()
            child.wait_for_exit()
        thread.join()
        sender.close()
        execution = child.complete(receiver.execution)
    if recorder:
        recorder.close(sender.end if receiver.has_started else None)
    if problem := _describe_ending(execution, settings.memory, shutdown.has_killed):
        report("error", problem)
    if receiver.write_error:
        report("error", f"standard output cannot be written: {receiver.write_error.strerror}.")
    if not receiver.has_started:
        return 2
    return 0 if execution.clean and not receiver.write_error else 1


class _Shutdown:
    """Ends a run in steps: end the input, drop the items that are still unread, kill the agent."""

    def __init__(self, sender: InputSender, child: LiveChild, proxy: LiveProxy) -> None:
        self.has_killed = False
        self._sender, self._child, self._proxy = sender, child, proxy
        self._began_at: float | None = None
        self._is_over = False
        self._changed = threading.Event()

    def begin(self) -> None:
        if self._began_at is None and not self._is_over:
            self._began_at = time.monotonic()
            self._sender.stop()
            threading.Thread(target=self._escalate, daemon=True).start()

    @contextlib.contextmanager
    def on_signals(self) -> Iterator[None]:
        numbers = (signal.SIGINT, signal.SIGTERM)
        handlers = [signal.signal(number, self._handle_signal) for number in numbers]
        try:
            yield
        finally:
            self._is_over = True
            for number, handler in zip(numbers, handlers, strict=True):
                signal.signal(number, handler)
            self._changed.set()

    def _handle_signal(self, *_: object) -> None:
        # `timeout` signals a process and then its group, which is not a second request.
        if self._began_at is not None and time.monotonic() - self._began_at > 0.5:
            self._changed.set()
        self.begin()

    def _escalate(self) -> None:
        if not self._changed.wait(_DRAIN_SECONDS):
            self._child.drop_unread_inputs()
            self._changed.wait(_STOP_SECONDS)
        if not self._is_over:
            self.has_killed = True
            self._child.report_location()
            time.sleep(0.2)
            self._proxy.should_stop = True


def _describe_ending(execution: Execution, memory: int, was_killed: bool) -> str | None:
    """Describe what ended the run early. Exceptions have been reported already."""
    if execution.exceeded_limit == "deadlock":
        return "\n".join(describe_deadlock(execution))
    if execution.exceeded_limit == "output":
        return (
            f"the agent emitted an item of over {MAX_OUTPUT_BYTES >> 20} MiB, which is the limit."
        )
    if execution.exceeded_limit:
        return (
            f"the agent is over its {execution.exceeded_limit} limit, which follows from "
            f"{memory:,} MiB of memory. Raise that with --memory."
        )
    if execution.finished and not execution.corrupt:
        return None
    if was_killed:
        where = [" It was here:", *format_frames(execution.stopped_at)]
        return "the agent did not stop, and was killed." + "\n".join(where * bool(where[1:]))
    return f"the agent failed: {describe_exit(execution)}"
