"""Agents that start threads of their own."""

import pytest
from replay import at, emitted, listener, stream

WATCHER = """
    def watch():
        while True:
            time.sleep(60)
            emit(f"tick {time.time() - START:.0f}")
    threading.Thread(target=watch, daemon=True).start()
"""
TICKED = ["item 0", "item 10", "tick 60", "tick 120", "item 150", "tick 180"]


def test_a_background_threads_sleep_keeps_pace_with_the_items(tmp_path):
    body = """
    emit = out.add_item
    source.for_each(lambda item: f"item {time.time() - START:.0f}", out)
"""
    for _ in range(5):
        found = emitted(tmp_path, listener(body + WATCHER), {"a": at(0, 10, 150)}, run_on=40)
        assert found == TICKED


def test_likewise_in_stream_mode(tmp_path):
    body = """
    emit = out.put
    source = interface("a")
    while not is_stop.is_set():
        if source.get():
            emit(f"item {time.time() - START:.0f}")
"""
    assert emitted(tmp_path, stream(WATCHER + body), {"a": at(0, 10, 150)}, run_on=40) == TICKED


def test_a_polling_watchdog_notices_a_silence_in_a_year_of_data(tmp_path):
    code = listener("""
        self.last = None
        source.for_each(lambda item: setattr(self, "last", item["t"]))
        def watch():
            while True:
                time.sleep(0.5)
                if self.last is not None and time.time() - START - self.last > 3600:
                    out.add_item(self.last)
                    self.last = None
        threading.Thread(target=watch, daemon=True).start()
    """)
    assert emitted(tmp_path, code, {"a": at(0, 3500, 7110, 3e7, 3e7 + 1)}) == [3500, 7110]


def test_a_sleeping_thread_that_is_waited_for_wakes_at_once(tmp_path):
    code = """
        import time
        from concurrent.futures import ThreadPoolExecutor
        def process_data(inputs):
            with ThreadPoolExecutor(4) as pool:
                return {"out": list(pool.map(lambda n: time.sleep(1000 * n) or n, range(12)))}
    """
    assert emitted(tmp_path, code, {"a": []}) == list(range(12))


WORKERS = {
    "pool": """
        from concurrent.futures import ThreadPoolExecutor
        pool = ThreadPoolExecutor(1)
        source.for_each(lambda item: pool.submit(out.add_item, item) and None)
    """,
    "queue": """
        import queue
        work = queue.Queue()
        source.for_each(work.put)
        self.stop = lambda: work.put(None)
        threading.Thread(target=lambda: [out.add_item(i) for i in iter(work.get, None)]).start()
    """,
    "sleepy daemon": """
        import queue
        work = queue.Queue()
        source.for_each(work.put)
        self.stop = work.join
        def drain():
            while True:
                out.add_item(work.get())
                time.sleep(0.3)
                work.task_done()
        threading.Thread(target=drain, daemon=True).start()
    """,
}


@pytest.mark.parametrize("name", WORKERS)
def test_work_left_with_a_listeners_threads_counts(tmp_path, name):
    assert emitted(tmp_path, listener(WORKERS[name]), {"a": list(range(200))}) == list(range(200))


@pytest.mark.parametrize("roles", ["read, consume", "consume, read"])
def test_is_stop_waits_for_a_thread_that_the_reader_feeds(tmp_path, roles):
    code = stream(f"""
        import queue
        work, source = queue.Queue(), interface("a")
        def read():
            while not is_stop.is_set():
                if (item := source.get()) is not None:
                    work.put(item)
        def consume():
            while not is_stop.is_set():
                try:
                    out.put(work.get(timeout=0.1))
                except queue.Empty:
                    pass
        background, foreground = {roles}
        threading.Thread(target=background).start()
        foreground()
    """)
    assert emitted(tmp_path, code, {"a": list(range(300))}) == list(range(300))


def test_an_input_that_a_sleeping_thread_read_once_holds_nothing_up(tmp_path):
    code = stream("""
        interface("b").get()
        def read():
            while not is_stop.is_set():
                if interface("a").get():
                    out.put(time.time() - START)
        threading.Thread(target=read).start()
        while not is_stop.is_set():
            time.sleep(1)
    """)
    assert emitted(tmp_path, code, {"a": at(1, 2, 7), "b": at(0, 5)}) == [1, 2, 7]


def test_polling_through_to_thread_keeps_the_timelines_order(tmp_path):
    body = """
        while not is_stop.is_set():
            for name in "ab":
                if item := await asyncio.to_thread(interface(name).get):
                    out.put(item["t"])
    """
    inputs = {"a": at(*range(0, 300, 3)), "b": at(*(n for n in range(300) if n % 3))}
    assert emitted(tmp_path, stream(body, "async def"), inputs) == list(range(300))


@pytest.mark.parametrize("isolation", ["auto", "off"])
@pytest.mark.parametrize("daemon", [True, False])
def test_a_loop_on_an_events_timeout_keeps_pace_with_the_items(tmp_path, daemon, isolation):
    code = listener(f"""
        source.for_each(lambda item: f"item {{time.time() - START:.0f}}", out)
        stopping = threading.Event()
        def watch():
            while not stopping.wait(60):
                out.add_item(f"tick {{time.time() - START:.0f}}")
        thread = threading.Thread(target=watch, daemon={daemon})
        thread.start()
        self.stop = lambda: (stopping.set(), thread.join())
    """)
    options = {"run_on": 40, "options": {"isolation": isolation}}
    for _ in range(5):
        assert emitted(tmp_path, code, {"a": at(0, 10, 150)}, **options) == TICKED


WATCHDOGS = {
    "queue": """
        import queue
        work = queue.Queue()
        source.for_each(work.put)
        def has_come():
            try:
                return work.get(timeout=300)
            except queue.Empty:
                return None
    """,
    "event": """
        beat = threading.Event()
        source.for_each(lambda item: beat.set())
        def has_come():
            came = beat.wait(timeout=300)
            beat.clear()
            return came
    """,
}


@pytest.mark.parametrize("name", WATCHDOGS)
def test_a_timeout_that_each_item_restarts_notices_a_silence(tmp_path, name):
    watch = """
        def watch():
            while True:
                out.add_item([[bool(has_come()), time.time() - START]])
        threading.Thread(target=watch, daemon=True).start()
    """
    seconds = [*range(0, 3000, 10), 3400, 3401]
    expected = sorted([[True, t] for t in seconds] + [[False, 3290]], key=lambda each: each[1])
    for _ in range(3):
        assert emitted(tmp_path, listener(WATCHDOGS[name] + watch), {"a": at(*seconds)}) == expected


@pytest.mark.parametrize("pause", ["time.sleep(0.1)", "threading.Event().wait(0.01)"])
def test_a_reader_may_pause_before_its_first_poll(tmp_path, pause):
    code = stream(f"""
        def read():
            {pause}
            while not is_stop.is_set():
                if item := interface("a").get():
                    out.put(item["t"])
        threading.Thread(target=read).start()
        while not is_stop.is_set():
            time.sleep(1)
    """)
    assert emitted(tmp_path, code, {"a": at(0, 5, 9)}, limits={"timeout": 2}) == [0, 5, 9]


def test_a_timer_waits_for_a_lock_that_is_held_across_a_sleep(tmp_path):
    code = listener("""
        with (lock := threading.Lock()):
            threading.Timer(1, lambda: lock.acquire() and out.add_item(time.time() - START)).start()
            time.sleep(2)
    """)
    assert emitted(tmp_path, code, {"a": at(0)}) == [2]


def test_a_worker_that_times_out_idly_gets_through_a_year_of_data(tmp_path):
    code = listener("""
        import queue
        work = queue.Queue()
        source.for_each(work.put)
        def drain():
            while True:
                try:
                    out.add_item(work.get(timeout=30)["t"])
                except queue.Empty:
                    pass
        threading.Thread(target=drain, daemon=True).start()
    """)
    days = list(range(0, 365 * 86400, 86400))
    assert emitted(tmp_path, code, {"a": at(*days)}) == days
