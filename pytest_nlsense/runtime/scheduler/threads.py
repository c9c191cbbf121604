"""Start, join and end the agent's threads and Timers."""

import contextvars
import os
import sys
import threading
from _thread import get_native_id
from collections.abc import Callable
from typing import Any

from pytest_nlsense.runtime.patches import Patches
from pytest_nlsense.runtime.scheduler.core import (
    AgentThread,
    Scheduler,
    ThreadDropped,
    new_turn,
    running,
)
from pytest_nlsense.runtime.scheduler.real import real

_threading: Any = threading  # its private names differ between Python versions
_RECORD = "_nlsense_record"
_UNWIND_SECONDS = 1
_CPU_COUNT = 8


class _Finished:
    """Stands in for the handle of a thread that has ended, from Python 3.13 on."""

    def is_done(self) -> bool:
        return True

    def join(self, timeout: float | None = None) -> None:
        pass


class _Worker:
    """An operating-system thread. One that ran a Timer is kept for the next Timer."""

    def __init__(self, threads: "Threads", record: AgentThread) -> None:
        self.record: AgentThread | None = record
        self.turn, self.exited = new_turn(), new_turn()
        self.ident: int = real.start_new_thread(threads.work, (self,))


class Threads:
    def __init__(self, scheduler: Scheduler, on_error: Callable[[BaseException], None]) -> None:
        self._scheduler = scheduler
        self._on_error = on_error
        self._idle: list[_Worker] = []
        self._busy: dict[AgentThread, _Worker] = {}

    def start(self, thread: Any) -> None:
        if not thread._initialized:
            raise RuntimeError("thread.__init__() not called")
        if thread._started.is_set():
            raise RuntimeError("threads can only be started once")
        scheduler, record = self._scheduler, AgentThread(thread)
        if _is_plain_timer(thread):
            # Most Timers are cancelled, so a Timer gets an OS thread only when it is due.
            scheduler.set_timeout(record, scheduler.due_after(float(thread.interval)))
            record.launch = self._launch_timer
            # A Timer that sets the next one is a polling loop, so the counts carry over.
            record.timeouts = scheduler.current.timeouts
            record.idle_timeouts = scheduler.current.idle_timeouts
            record.last_progress = scheduler.current.last_progress
            thread._ident = id(thread)
            _threading._limbo[thread] = thread
        else:
            self._assign(_Worker(self, record), record)
            scheduler.ready.append(record)
        scheduler.threads[record] = None
        setattr(thread, _RECORD, record)
        thread._started._flag = True
        if getattr(thread, "_context", False) is None and sys.version_info >= (3, 14):
            inherits = sys.flags.thread_inherit_context
            thread._context = contextvars.copy_context() if inherits else contextvars.Context()
        if record.launch is None:
            scheduler.yield_turn()  # as in CPython, `start` returns once the thread is running

    def join(self, record: AgentThread, timeout: float | None) -> None:
        me = self._scheduler.current
        if record is me:
            raise RuntimeError("cannot join current thread")
        if record.launch is not None and record.thread.finished.is_set():  # type: ignore[attr-defined]
            self.cancel_timer(record)
            return
        record.joiners += (me,)
        self._scheduler.wait(timeout)
        record.joiners = tuple(each for each in record.joiners if each is not me)

    def cancel_timer(self, record: AgentThread) -> None:
        if record.launch is not None:
            self._scheduler.cancel_timeout(record)
            self._finish(record)

    def drop_timers(self) -> None:
        for record in list(self._scheduler.threads):
            if isinstance(record.thread, threading.Timer):
                record.thread.finished.set()
                self.cancel_timer(record)

    def close(self) -> None:
        """Unwind the threads that are left, so that none outlives a run without isolation."""
        scheduler = self._scheduler
        scheduler.is_closed = True
        patches = Patches()
        if futures := sys.modules.get("concurrent.futures._base"):
            patches.attribute(futures.LOGGER, "disabled", True)  # a pool logs an unwound worker
        for worker in [*self._busy.values(), *self._idle]:
            if worker.record:
                scheduler.current = worker.record
                worker.record.error = ThreadDropped()
            if worker.turn.locked():
                worker.turn.release()
            worker.exited.acquire(True, _UNWIND_SECONDS)
        patches.undo()
        for record in list(scheduler.threads):
            self._finish(record)

    def work(self, worker: _Worker) -> None:
        scheduler = self._scheduler
        if _threading._trace_hook:
            sys.settrace(_threading._trace_hook)
        if _threading._profile_hook:
            sys.setprofile(_threading._profile_hook)
        is_reused = True
        while is_reused:
            worker.turn.acquire()
            if (record := worker.record) is None or record.error:
                break
            # A thread pool swallows even an error that ends the run, so the record keeps it too.
            error = self._run(record.thread)
            error = record.error or error
            # An ordinary thread is not reused, so that its thread-local data ends with it.
            is_reused = error is None and _is_plain_timer(record.thread)
            worker.record = None
            del self._busy[record]
            self._finish(record)
            if error is not None and not isinstance(error, ThreadDropped):
                scheduler.abort(error)
            elif scheduler.is_closed:
                break
            else:
                if is_reused:
                    self._idle.append(worker)
                del record
                scheduler.pass_turn()
        worker.exited.release()

    def _run(self, thread: Any) -> BaseException | None:
        """Run a thread's body. Return an exception that must end the whole run."""
        thread._native_id = get_native_id()
        context = getattr(thread, "_context", None) if sys.version_info >= (3, 14) else None
        try:
            try:
                (context or contextvars.Context()).run(_body, thread)
            except (ThreadDropped, SystemExit):
                pass
            except BaseException as error:
                hook_arguments = (type(error), error, error.__traceback__, thread)
                threading.excepthook(threading.ExceptHookArgs(hook_arguments))
        except BaseException as error:
            return error
        return None

    def _launch_timer(self, record: AgentThread) -> bool:
        record.launch = None
        self._scheduler.throttle.count_timeout(record)
        try:
            self._assign(self._idle.pop() if self._idle else _Worker(self, record), record)
        except RuntimeError as error:  # too many threads
            self._finish(record)
            self._on_error(error)
            return False
        return True

    def _assign(self, worker: _Worker, record: AgentThread) -> None:
        thread: Any = record.thread
        worker.record, self._busy[record] = record, worker
        record.turn = worker.turn
        record.ident = thread._ident = worker.ident
        _threading._limbo.pop(thread, None)
        _threading._active[worker.ident] = thread

    def _finish(self, record: AgentThread) -> None:
        if record.is_done:
            return
        thread: Any = record.thread
        record.is_done, record.launch = True, None
        del self._scheduler.threads[record]
        _threading._limbo.pop(thread, None)
        if _threading._active.get(record.ident) is thread:
            del _threading._active[record.ident]
        # From here on, the standard library's own `join` and `is_alive` give the right answer.
        delattr(thread, _RECORD)
        if sys.version_info >= (3, 14):
            thread._os_thread_handle = _Finished()
        elif sys.version_info >= (3, 13):
            thread._handle = _Finished()
        else:
            thread._is_stopped = True
        for joiner in record.joiners:
            self._scheduler.wake(joiner)


def _is_plain_timer(thread: Any) -> bool:
    is_plain = getattr(thread.run, "__func__", None) is threading.Timer.run
    return is_plain and thread.interval is not None


def _body(thread: Any) -> None:
    if not _is_plain_timer(thread):
        thread.run()
        return
    try:
        if not thread.finished.is_set():
            thread.function(*thread.args, **thread.kwargs)
    finally:
        thread.finished.set()


class _Current:
    threads: Threads


current = _Current()


def patch_threading(patches: Patches) -> None:
    thread_class, timer_class = threading.Thread, threading.Timer
    real_start, real_join = thread_class.start, thread_class.join
    real_is_alive, real_cancel = thread_class.is_alive, timer_class.cancel

    def start(self: threading.Thread) -> None:
        current.threads.start(self) if running() else real_start(self)

    def join(self: threading.Thread, timeout: float | None = None) -> None:
        record, scheduler = getattr(self, _RECORD, None), running()
        if record and scheduler:
            current.threads.join(record, timeout)
        elif scheduler and self is scheduler.main.thread:
            current.threads.join(scheduler.main, timeout)
        else:
            real_join(self, timeout)

    def is_alive(self: threading.Thread) -> bool:
        return hasattr(self, _RECORD) or real_is_alive(self)

    def cancel(self: threading.Timer) -> None:
        real_cancel(self)
        if (record := getattr(self, _RECORD, None)) and running():
            current.threads.cancel_timer(record)

    patches.attribute(thread_class, "start", start)
    patches.attribute(thread_class, "join", join)
    patches.attribute(thread_class, "is_alive", is_alive)
    patches.attribute(timer_class, "cancel", cancel)
    if process_cpu_count := getattr(os, "process_cpu_count", None):
        patches.attribute(
            os, "process_cpu_count", lambda: _CPU_COUNT if running() else process_cpu_count()
        )


def _start_new_thread(function: Callable[..., object], args: Any, kwargs: Any = None) -> int | None:
    if not running():
        return int(real.start_new_thread(function, args, kwargs or {}))
    thread = threading.Thread(target=function, args=args, kwargs=kwargs, daemon=True)
    thread.start()
    return thread.ident


def _cpu_count() -> int | None:
    """Return the same count on every machine, since it sets the default size of a thread pool."""
    return _CPU_COUNT if running() else real.cpu_count()


def replacements() -> list[tuple[object, object]]:
    return [(real.start_new_thread, _start_new_thread), (real.cpu_count, _cpu_count)]
