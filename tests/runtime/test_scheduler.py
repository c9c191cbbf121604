"""The scheduler's rules, one at a time."""

import textwrap

import pytest
from projects import write
from replay import START, at, emitted, listener, replay, stream

from pytest_nlsense import run_agent

NOW = "def now(): return round(time.time() - START, 6)"
MONTH = at(*range(0, 30 * 86400, 3600))
isolations = pytest.mark.parametrize("isolation", ["auto", "off"])

# Each blocks for 90 seconds.
WAITS = {
    "sleep": "time.sleep(90)",
    "lock": "(lock := threading.Lock()).acquire(); lock.acquire(timeout=90)",
    "event": "threading.Event().wait(90)",
    "condition": "(c := threading.Condition()).acquire(); c.wait_for(lambda: False, 90)",
    "semaphore": "threading.Semaphore(0).acquire(timeout=90)",
    "barrier": "threading.Barrier(2).wait(90)",
    "queue": "import queue; queue.Queue().get(timeout=90)",
    "full queue": "import queue; (q := queue.Queue(1)).put(1); q.put(2, timeout=90)",
    "simple queue": "from queue import SimpleQueue; SimpleQueue().get(timeout=90)",
    "timer": "(t := threading.Timer(90, int)).start(); t.join()",
    "join": "(t := threading.Thread(target=time.sleep, args=[999])).start(); t.join(90)",
    "future": "from concurrent.futures import Future; Future().result(90)",
    "pool": "from concurrent import futures as f; f.ThreadPoolExecutor().submit(time.sleep, 90)"
    ".result()",
    "sched": "import sched; (s := sched.scheduler()).enter(90, 0, int); s.run()",
    "select": "import select; select.select([], [], [], 90)",
    "socket": "import socket; a, b = socket.socketpair(); a.settimeout(90); a.recv(1)",
    "asyncio sleep": "import asyncio; asyncio.run(asyncio.sleep(90))",
    "wait_for": "import asyncio; asyncio.run(asyncio.wait_for(asyncio.sleep(999), 90))",
    "to_thread": "import asyncio; asyncio.run(asyncio.to_thread(time.sleep, 90))",
}


@isolations
@pytest.mark.parametrize("name", WAITS)
def test_every_wait_is_virtual_and_lets_inputs_through(tmp_path, name, isolation):
    body = f"""
        source.for_each(lambda item: now(), out)
        def wait():
            try:
                {WAITS[name]}
            except Exception:
                pass
            out.add_item(f"woke at {{now():g}}")
        threading.Thread(target=wait, daemon=True).start()
    """
    options = {"isolation": isolation}
    found = emitted(tmp_path, listener(body, NOW), {"a": at(0, 50, 90, 95)}, options=options)
    assert found == [0, 50, "woke at 90", 90, 95]


@isolations
def test_every_clock_is_virtual(tmp_path, isolation):
    top = """
        import asyncio, datetime
        from time import monotonic
        class Holder:
            clock = time.perf_counter
        loop = asyncio.new_event_loop()
        def read():
            return [
                time.time(), monotonic(), Holder().clock(), loop.time(), time.time_ns() / 1e9,
                time.monotonic_ns() / 1e9, time.perf_counter_ns() / 1e9,
                datetime.datetime.now().timestamp(), time.clock_gettime(time.CLOCK_MONOTONIC),
            ]
    """
    code = listener("source.for_each(lambda item: [read()], out); self.stop = loop.close", top)
    first, second = emitted(tmp_path, code, {"a": at(0, 60.5)}, options={"isolation": isolation})
    assert [b - a for a, b in zip(first, second, strict=True)] == pytest.approx(
        [60.5] * 9, abs=1e-6
    )


def test_ctime_shows_the_virtual_time(tmp_path):
    code = listener("out.add_item([time.ctime(), time.asctime()])")
    assert emitted(tmp_path, code, {"a": at(0)}) == ["Thu Jan  1 00:00:00 2026"] * 2


def test_ready_threads_take_turns_in_order_and_are_not_interrupted(tmp_path):
    body = """
        go = threading.Event()
        def work(name):
            go.wait()
            for step in range(2):
                sum(range(300_000))
                out.add_item(f"{name}{step}")
            time.sleep(0)
            out.add_item(name)
        for name in "abc":
            threading.Thread(target=work, args=[name]).start()
        go.set()
    """
    found = emitted(tmp_path, listener(body), {"a": at(0)})
    assert found == ["a0", "a1", "b0", "b1", "c0", "c1", "a", "b", "c"]


@pytest.mark.parametrize(
    "work",
    [
        "for _ in range(3_000_000): pass",
        "i = 0\nwhile i < 3_000_000: i += 1",
        "left = list(range(3_000_000))\nwhile left: left.pop()",
        "for n in range(2, 40_000):\n    while n != 1: n = n * 3 + 1 if n % 2 else n // 2",
        "import select; select.poll().poll(150)",
    ],
)
def test_a_slow_chain_of_workers_finishes_before_the_clock_moves(tmp_path, work):
    body = """
        import queue
        first, second = queue.Queue(), queue.Queue()
        source.for_each(first.put)
        def forward():
            for item in iter(first.get, None):
                work()
                second.put(item)
        threading.Thread(target=forward, daemon=True).start()
        def report():
            for _ in iter(second.get, None):
                out.add_item(now())
        threading.Thread(target=report).start()
    """
    top = f"{NOW}\ndef work():\n{textwrap.indent(work, '    ')}"
    assert emitted(tmp_path, listener(body, top), {"a": at(0, 1)}) == [0, 1]


def test_words_in_the_source_and_the_file_that_holds_the_code_change_nothing(tmp_path):
    helper = """
        import threading as t, time
        def watch(emit):
            state = {}
            def wait():
                t.Event().wait(60)
                state["due"] = time.time()
            def spin():
                while not state:
                    pass
                emit(state["due"])
            for target in (wait, spin):
                t.Thread(target=target).start()
    """
    replay(tmp_path, "", {"a": at(0, 100)})
    for comment in ("", "# Thread, Queue, asyncio, while"):
        code = listener("import _watch; _watch.watch(out.add_item)") + f"\n{comment}"
        write(tmp_path, {"agent/replayed.py": code, "agent/_watch.py": helper})
        result = run_agent(tmp_path / "replayed.yaml", path=tmp_path / "agent/replayed.py")
        assert result.outputs["out"] == [START + 60], result.message


def test_a_default_thread_pool_has_the_same_size_on_every_machine(tmp_path):
    body = """
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor() as pool:
            pool.map(time.sleep, [1] * 120)
        out.add_item(now())
    """
    assert emitted(tmp_path, listener(body, NOW), {"a": at(0)}) == [10]


def test_thread_locals_and_names_belong_to_one_thread(tmp_path):
    body = """
        local = threading.local()
        def work():
            me = threading.current_thread()
            is_me = me.ident == threading.get_ident()
            out.add_item([[getattr(local, "seen", False), me.name, is_me]])
            local.seen = True
        def start(item):
            thread = threading.Thread(target=work, name="mine")
            thread.start()
            thread.join()
            assert not thread.is_alive() and thread not in threading.enumerate()
            assert "stopped" in repr(thread)
        source.for_each(start)
    """
    assert emitted(tmp_path, listener(body), {"a": at(0, 1)}) == [[False, "mine", True]] * 2


@isolations
def test_a_deadlock_is_a_limit_that_shows_each_thread(tmp_path, isolation):
    code = listener("""
        first, second = threading.Lock(), threading.Lock()
        def take(mine, other):
            with mine:
                time.sleep(1)
                other.acquire()
        threading.Thread(target=take, args=[first, second], name="left").start()
        take(second, first)
    """)
    options = {"isolation": isolation, "timeout": 1000}
    result = replay(tmp_path, code, {"a": at(0)}, options=options)
    assert result.status == "limit"
    assert "deadlock: every thread is waiting" in result.message.splitlines()[0]
    assert "left is waiting here:" in result.message
    assert result.message.count("other.acquire()") == 2


@isolations
def test_a_deadlock_that_a_pools_worker_completes_is_a_limit(tmp_path, isolation):
    code = listener("""
        from concurrent.futures import ThreadPoolExecutor
        ThreadPoolExecutor().submit(lambda: time.sleep(1) or threading.Event().wait()).result()
    """)
    result = replay(tmp_path, code, {"a": at(0)}, options={"isolation": isolation})
    assert result.status == "limit" and "deadlock" in result.message


def test_counting_a_loops_iterations_changes_no_behaviour(tmp_path):
    body = """
        class Held:
            def __del__(self):
                out.add_item("freed")
        held, n = Held(), 0
        while n < 500:
            n += 1
        del held
        class Table:
            size = 0
            while size < 500:
                size += 1
        out.add_item(Table.size)
    """
    branches = "x = 0\nif x: pass\n" + "elif x: pass\n" * 1100
    for top in ("", branches):
        assert emitted(tmp_path, listener(body, top), {"a": at(0)}) == ["freed", 500]


def test_a_deadlock_of_tasks_shows_each_task(tmp_path):
    result = replay(tmp_path, stream("await asyncio.Event().wait()", "async def"), {"a": at(0)})
    assert result.status == "limit" and "await asyncio.Event().wait()" in result.message


@pytest.mark.parametrize("check", ["if inbox:", "if time.time() and inbox:"])
def test_a_spinning_thread_hangs_nothing_and_sees_each_input(tmp_path, check):
    body = f"""
        inbox = []
        source.for_each(inbox.append)
        def spin():
            handled = spins = 0
            while handled < 1000:
                spins += 1
                {check}
                    handled += 1
                    out.add_item(time.time() - START - inbox.pop(0)["t"])
        threading.Thread(target=spin, daemon=True).start()
    """
    delays = emitted(tmp_path, listener(body), {"a": MONTH[:100]})
    assert len(delays) == 100 and max(delays) < 0.01


@pytest.mark.parametrize("seconds", [0.05, 5400])
@pytest.mark.parametrize("pause", ["pass", "time.sleep(0)"])
def test_a_thread_that_spins_on_the_clock_sees_it_move(tmp_path, seconds, pause):
    body = f"""
        while time.time() < START + {seconds}:
            {pause}
        out.add_item(now())
    """
    (found,) = emitted(tmp_path, listener(body, NOW), {"a": at(0, 10_000)})
    assert seconds <= found <= seconds + 0.51


def test_reading_the_clock_for_each_item_does_not_move_it(tmp_path):
    body = "source.for_each(lambda item: {now() for _ in range(50)}.pop(), out)"
    assert emitted(tmp_path, listener(body, NOW), {"a": at(*range(2000))}) == list(range(2000))


@pytest.mark.parametrize("interval", [0.01, 1, 9, 30])
def test_a_polling_thread_gets_through_a_month_and_stays_prompt(tmp_path, interval):
    body = f"""
        inbox = []
        source.for_each(inbox.append)
        def poll():
            while True:
                time.sleep({interval})
                while inbox:
                    out.add_item(now() - inbox.pop()["t"])
        threading.Thread(target=poll, daemon=True).start()
    """
    result = replay(tmp_path, listener(body, NOW), {"a": MONTH}, run_on=60)
    assert result.status == "mismatch", result.message
    assert len(result.outputs["out"]) == 720 and max(result.outputs["out"]) <= interval + 1e-6
    assert ("wakes only every 129.4 s, from 2026-01-0" in result.stdout) == (interval < 10)


def test_another_threads_polling_lengthens_no_reaction_to_an_input(tmp_path):
    body = """
        def poll():
            while True:
                time.sleep(0.01)
        threading.Thread(target=poll, daemon=True).start()
        report = lambda item: out.add_item(now() - item["t"])
        source.for_each(lambda item: threading.Timer(5, report, [item]).start())
    """
    assert emitted(tmp_path, listener(body, NOW), {"a": MONTH}, run_on=5) == [5] * 720


@pytest.mark.parametrize("delay", [5, 1800])
def test_a_polling_task_lengthens_no_other_timer_of_its_loop(tmp_path, delay):
    body = f"""
        source, loop = interface("a"), asyncio.get_running_loop()
        while not is_stop.is_set():
            if item := source.get():
                loop.call_later({delay}, lambda t=item["t"]: out.put(time.time() - START - t))
            await asyncio.sleep(0.01)
    """
    found = emitted(tmp_path, stream(body, "async def"), {"a": MONTH[:50]}, run_on=delay)
    assert found == [delay] * 50


@pytest.mark.slow
@pytest.mark.parametrize("interval", [1, 10])
def test_a_timer_that_rearms_itself_gets_through_a_month(tmp_path, interval):
    body = f"""
        def check():
            self.last = now()
            threading.Timer({interval}, check).start()
        check()
        source.for_each(lambda item: item["t"] - self.last, out)
    """
    assert max(emitted(tmp_path, listener(body, NOW), {"a": MONTH})) < interval


@pytest.mark.slow
def test_a_timer_that_is_set_again_on_each_item_takes_no_memory(tmp_path):
    body = """
        import resource
        self.timer = threading.Timer(0, int)
        def rearm(item):
            self.timer.cancel()
            self.timer = threading.Timer(7 * 86400, int)
            self.timer.start()
            if item in (10_000, 99_999):
                out.add_item(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
        source.for_each(rearm)
    """
    early, late = emitted(tmp_path, listener(body), {"a": list(range(100_000))})
    assert late - early < 5000  # KiB


def test_a_long_wait_that_repeats_stays_exact(tmp_path):
    body = """
        def count_days():
            while True:
                for _ in range(30 * 86400 // 15):
                    time.sleep(15)
                out.add_item(now() / 86400)
        threading.Thread(target=count_days, daemon=True).start()
    """
    assert emitted(tmp_path, listener(body, NOW), {"a": at(0, 90 * 86400)}) == [30, 60, 90]


def test_a_thread_that_does_not_poll_keeps_exact_time_beside_one_that_does(tmp_path):
    body = """
        def poll():
            while True:
                time.sleep(0.1)
        threading.Thread(target=poll, daemon=True).start()
        def stop():
            began = now()
            for _ in range(30):
                time.sleep(1)
            out.add_item(round(now() - began, 6))
        self.stop = stop
    """
    assert emitted(tmp_path, listener(body, NOW), {"a": MONTH}) == [30]


def test_setting_a_timers_finished_event_ends_it(tmp_path):
    body = """
        (timer := threading.Timer(999, int)).start()
        timer.finished.set()
        timer.join()
        out.add_item(now())
    """
    assert emitted(tmp_path, listener(body, NOW), {"a": at(0)}) == [0]


def test_the_end_finishes_near_waits_drops_timers_and_runs_on_for_stop(tmp_path):
    body = """
        for delay in (10.5, 12):
            threading.Timer(delay, out.add_item, [f"timer {delay}"]).start()
        def later(delay):
            time.sleep(delay)
            out.add_item(f"thread {delay}")
        joined = threading.Thread(target=later, args=[100], daemon=True)
        joined.start()
        threading.Thread(target=later, args=[200], daemon=True).start()
        self.stop = lambda: (out.add_item("stop"), joined.join())
    """
    found = emitted(tmp_path, listener(body), {"a": at(0, 10)})
    assert found == ["timer 10.5", "stop", "thread 100"]


ASYNC_LISTENER = f"""
    import asyncio, time
    from chainstream import Agent, create_stream, get_stream
    class Mine(Agent):
        async def start(self):
            self.out, self.loop = create_stream(self, "out"), asyncio.get_running_loop()
            private = create_stream(self, "private")
            private.for_each(self.echo, self.out)
            private.add_item(["from start", "in order"])
            get_stream(self, "a").for_each(self.echo, private)
            get_stream(self, "a").for_each(self.plain)
            self.task = asyncio.create_task(self.beat())
        async def echo(self, item):
            await asyncio.sleep(0)
            assert asyncio.get_running_loop() is self.loop
            return item if isinstance(item, str) else f"item {{time.time() - {START}:g}}"
        def plain(self, item):
            asyncio.get_running_loop().call_later(1, self.out.add_item, "later")
            assert asyncio.run(asyncio.sleep(0, "a loop of its own"))
        async def beat(self):
            try:
                while True:
                    await asyncio.sleep(40)
                    self.out.add_item(f"beat {{time.time() - {START}:g}}")
            finally:
                self.out.add_item("cancelled")
"""


@isolations
def test_an_async_listener_has_one_loop_for_the_whole_run(tmp_path, isolation):
    options = {"isolation": isolation}
    assert emitted(tmp_path, ASYNC_LISTENER, {"a": at(0, 80)}, options=options) == [
        *("from start", "in order", "item 0", "later", "beat 40", "beat 80", "item 80", "cancelled")
    ]


@isolations
@pytest.mark.parametrize(
    ("zone", "winter", "summer"),
    [("UTC", "00:00", "00:00"), ("America/Los_Angeles", "16:00", "17:00"),
     ("+05:30", "05:30", "05:30"), ("-03:00", "21:00", "21:00")],
)  # fmt: skip
def test_the_task_sets_the_local_time_zone(tmp_path, zone, winter, summer, isolation):
    code = listener(
        "source.for_each(lambda item: f'{datetime.now():%H:%M}', out)", "from datetime import *"
    )
    more = {"timezone": zone, "options": {"isolation": isolation}}
    assert emitted(tmp_path, code, {"a": at(0, 181 * 86400)}, **more) == [winter, summer]


def test_an_unknown_time_zone_is_an_error_with_a_suggestion(tmp_path):
    result = replay(tmp_path, "", {"a": at(0)}, timezone="Berlin")
    assert result.status == "broken"
    assert "replayed.yaml:1: timezone: 'Berlin' is not a time zone" in result.message
    assert "Did you mean 'Europe/Berlin'?" in result.message
