"""Without isolation, only the agent's threads are scheduled, and only while it runs."""

import queue
import selectors
import socket
import sys
import threading
import time
import types

from replay import at, emitted, listener

OFF = {"isolation": "off"}


def test_other_threads_keep_real_time_and_run_freely(tmp_path, monkeypatch):
    shared = types.SimpleNamespace(asked=threading.Event(), answers=queue.SimpleQueue())
    monkeypatch.setitem(sys.modules, "shared_with_the_test", shared)

    def bystander():
        shared.asked.wait()
        before = time.monotonic()
        helper = threading.Timer(0.05, int)
        helper.start()
        helper.join()
        shared.answers.put([time.time(), time.monotonic() - before])

    thread = threading.Thread(target=bystander)
    thread.start()
    code = listener("""
        from shared_with_the_test import answers, asked
        time.sleep(1e6)
        asked.set()
        out.add_item([*answers.get(), time.time() - START])
    """)
    wall_clock, waited, virtual = emitted(tmp_path, code, {"a": at(0)}, options=OFF)
    thread.join()
    assert virtual == 1e6
    assert abs(wall_clock - time.time()) < 600 and 0.05 <= waited < 600


def test_nothing_is_left_patched_or_running(tmp_path, monkeypatch, caplog):
    def state():
        owners = (
            time,
            threading,
            queue,
            threading.Thread,
            socket.socket,
            selectors.DefaultSelector,
        )
        return [dict(vars(owner)) for owner in owners], set(threading.enumerate())

    kept = types.SimpleNamespace()
    monkeypatch.setitem(sys.modules, "kept_by_the_test", kept)
    code = listener("""
        import kept_by_the_test as kept
        kept.lock, kept.clock = threading.Lock(), time.monotonic
        def hold():
            try:
                with kept.lock:
                    time.sleep(1e6)
            finally:
                out.add_item("after the end")
        from concurrent.futures import ThreadPoolExecutor
        self.pool = ThreadPoolExecutor()
        self.pool.submit(int)
        source.for_each(lambda item: self and None)
        kept.threads = [threading.Thread(target=hold, daemon=True), threading.Timer(1e6, int)]
        for thread in kept.threads:
            thread.start()
    """)
    before = state()
    assert emitted(tmp_path, code, {"a": at(0)}, options=OFF) == []
    assert state() == before and not caplog.records
    for thread in kept.threads:
        thread.join()
        assert not thread.is_alive()
    # What the agent left behind works as the real thing.
    assert kept.lock.acquire() and not kept.lock.acquire(timeout=0.01)
    assert abs(kept.clock() - time.monotonic()) < 600
