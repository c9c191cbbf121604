import pytest
from replay import START, at, emitted, listener, replay

WATCHDOG = listener("""
    self.timer = None
    def rearm(item):
        if self.timer:
            self.timer.cancel()
        self.timer = threading.Timer(60, lambda: out.add_item(time.time() - START))
        self.timer.start()
        out.add_item(f"item {item['t']}")
    source.for_each(rearm)
""")


def test_the_clock_shows_the_items_time_in_utc(tmp_path):
    code = listener(
        "source.for_each(lambda item: [time.time() - START, datetime.now().isoformat()], out)",
        top="from datetime import datetime",
    )
    assert emitted(tmp_path, code, {"a": at(0, 86400 * 31 + 0.25)}) == [
        0,
        "2026-01-01T00:00:00",
        86400 * 31 + 0.25,
        "2026-02-01T00:00:00.250000",
    ]


def test_sleep_moves_the_clock_which_never_runs_back(tmp_path):
    code = listener("source.for_each(lambda item: time.sleep(3600) or time.time() - START, out)")
    assert emitted(tmp_path, code, {"a": at(0, 10, 10_000)}) == [3600, 7200, 13_600]


@pytest.mark.parametrize(("run_on", "last"), [(0, []), (59, []), (60, [260])])
def test_a_watchdog_fires_before_later_items_and_only_until_the_end(tmp_path, run_on, last):
    found = emitted(tmp_path, WATCHDOG, {"a": at(0, 30, 200)}, run_on=run_on)
    assert found == ["item 0", "item 30", 90, "item 200", *last]


def test_a_repeating_timer_subclass_runs_on_the_clock(tmp_path):
    top = """
        class Repeating(threading.Timer):
            def run(self):
                while not self.finished.wait(self.interval):
                    self.function()
    """
    body = """
        timer = Repeating(10, lambda: out.add_item(time.time() - START))
        timer.start()
        source.for_each(lambda item: timer.cancel() if item["t"] == 35 else "item", out)
    """
    found = emitted(tmp_path, listener(body, top), {"a": at(0, 15, 35, 90)})
    assert found == ["item", 10, "item", 20, 30, "item"]


def test_joining_a_timer_waits_in_virtual_time(tmp_path):
    body = """
        timer = threading.Timer(500, out.add_item, ["rang"])
        timer.start()
        timer.join(100)
        out.add_item(timer.is_alive())
        timer.join()
        out.add_item(time.time() - START)
    """
    assert emitted(tmp_path, listener(body), {"a": at(0)}) == [True, "rang", 500]


def test_an_exception_in_a_timer_or_a_thread_is_an_error(tmp_path):
    timer = listener("threading.Timer(1, lambda: 1 / 0).start()")
    thread = listener("t = threading.Thread(target=lambda: 1 / 0); t.start(); t.join()")
    for code in (timer, thread):
        result = replay(tmp_path, code, {"a": at(0, 5)})
        assert (result.status, "ZeroDivisionError" in result.message) == ("error", True)


def test_a_batch_agent_sees_the_end_and_its_sleep_moves_monotonic(tmp_path):
    code = """
        import time
        def process_data(inputs):
            before = time.monotonic()
            now = time.time()
            time.sleep(1e6)
            return {"out": [now, time.monotonic() - before]}
    """
    assert emitted(tmp_path, code, {"a": at(0, 5)}, run_on=100) == [START + 105, 1e6]


@pytest.mark.parametrize("numpy", ["import numpy as np", "np = __import__('numpy')"])
def test_chance_repeats_for_a_seed(tmp_path, numpy):
    code = f"""
        import random
        {numpy}
        def process_data(inputs):
            drawn = random.random(), random.Random().random(), np.random.rand()
            return {{"out": [list(set("abcd")), *drawn, np.random.default_rng().random()]}}
    """
    first, again, other = (
        emitted(tmp_path, code, {"a": []}, options={"seed": seed}) for seed in (0, 0, 1)
    )
    assert first == again
    assert first[0] == other[0]
    assert not set(first[1:]) & set(other[1:])
