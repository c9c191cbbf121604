import random
import textwrap

import pytest
from replay import at, emitted, stream

TWO = {"a": at(0, 2, 3, 7), "b": at(1, 4, 5, 6, 8)}


IN_TURN = """
    while not is_stop.is_set():
        for name in {names}:
            item = interface(name).get(timeout=5)
            if item is not None:
                out.put([name, item["t"], time.time() - START])
"""


@pytest.mark.parametrize("seed", range(12))
def test_polling_in_turn_sees_every_item_in_timeline_order(tmp_path, seed):
    draw = random.Random(seed)
    names = ["a", "b", "c"][: draw.randint(1, 3)]
    inputs = {
        name: at(*sorted(draw.randrange(500) for _ in range(draw.choice([1, 5, 300]))))
        for name in names
    }
    merged = sorted((item["t"], name) for name in names for item in inputs[name])
    found = emitted(tmp_path, stream(IN_TURN.format(names=draw.sample(names, len(names)))), inputs)
    assert found == [[name, second, second] for second, name in merged]


@pytest.mark.parametrize("other", ["", "interface('b')", "interface('b').get()"])
def test_an_ignored_stream_holds_nothing_up(tmp_path, other):
    code = stream(f"{other}\n" + textwrap.dedent(IN_TURN.format(names=["a"])))
    assert [second for _, second, _ in emitted(tmp_path, code, TWO)] == [0, 2, 3, 7]


@pytest.mark.parametrize(
    ("wait", "end"),
    [
        ("[thread.join() for thread in threads]", 399),
        ("is_stop.wait()", 399),
        # Waits that are due within a second of the end still finish.
        ("while not is_stop.is_set(): time.sleep(0.25)", 399.75),
        ("pass", 399),
    ],
)
def test_a_thread_for_each_stream_sees_every_item(tmp_path, wait, end):
    code = stream(f"""
        def read(name):
            source, count = interface(name), 0
            while not is_stop.is_set():
                count += source.get() is not None
            out.put([name, count, time.time() - START])
        threads = [threading.Thread(target=read, args=[name]) for name in "ab"]
        for thread in threads:
            thread.start()
        {wait}
    """)
    found = emitted(tmp_path, code, {"a": at(0, 1, 2), "b": at(*range(400))})
    assert sorted(found) == [["a", 3, end], ["b", 400, end]]


def test_the_main_thread_may_read_settings_and_then_wait(tmp_path):
    code = stream("""
        out.put(interface("a").get()["t"])
        def read():
            while not is_stop.is_set():
                if item := interface("b").get():
                    out.put(item["t"])
        thread = threading.Thread(target=read)
        thread.start()
        thread.join()
    """)
    assert emitted(tmp_path, code, TWO) == [0, 1, 4, 5, 6, 8]


def test_ticks_fill_each_gap_and_the_time_after_the_end(tmp_path):
    code = stream("""
        source = interface("a")
        while not is_stop.is_set():
            item = source.get()
            if not is_stop.is_set():
                out.put(("item " if item else "tick ") + str(int(time.time() - START)))
    """)
    assert emitted(tmp_path, code, {"a": at(0, 25, 35)}, tick=10, run_on=20) == [
        *("item 0", "tick 10", "tick 20", "item 25", "item 35", "tick 45", "tick 55")
    ]


def test_async_agents_that_sleep_between_polls_get_every_item(tmp_path):
    body = """
        async def read(name):
            while not is_stop.is_set():
                if item := interface(name).get():
                    out.put(item["t"])
                await asyncio.sleep(60)
        await asyncio.gather(read("a"), read("b"))
    """
    assert emitted(tmp_path, stream(body, "async def"), TWO) == list(range(9))


def test_put_never_flattens(tmp_path):
    assert emitted(tmp_path, stream("out.put([1, 2]); out.put([])"), TWO) == [[1, 2], []]


@pytest.mark.parametrize("leave", ["", "if not (x or y): break"])
def test_polling_every_input_before_handling_any_keeps_the_clock(tmp_path, leave):
    code = stream(f"""
        a, b = interface("a"), interface("b")
        while not is_stop.is_set():
            x, y = a.get(), b.get()
            for item in filter(None, (x, y)):
                out.put([item["t"], time.time() - START])
            {leave}
    """)
    found = emitted(tmp_path, code, {"a": at(0, 200, 300), "b": at(100, 250)}, run_on=500)
    assert found == [[second, second] for second in (0, 100, 200, 250, 300)]


def gets(folder, calls, inputs, **task):
    """Make the calls, such as `a.get()`, in order. Return each item's `t` and the time then."""
    lines = [f"{name} = interface({name!r})" for name in inputs]
    lines += [f"seen.append([({call} or {{}}).get('t'), time.time() - START])" for call in calls]
    code = stream("\n".join(["seen = []", *lines, "out.put(seen)"]))
    return [tuple(each) for each in emitted(folder, code, inputs, **task)[0]]


@pytest.mark.parametrize("timeout", [0.01, 1])
def test_a_poll_ends_at_the_next_item_of_any_input(tmp_path, timeout):
    found = gets(tmp_path, [f"a.get({timeout})"] * 3, {"a": at(0, 900), "ignored": at(500)})
    assert found == [(0, 0), (None, 500), (900, 900)]


def test_a_longer_get_ends_at_its_timeout_or_its_item_and_not_at_ticks(tmp_path):
    calls = ["a.get(400)"] * 4 + ["a.get(None)"]
    found = gets(tmp_path, calls, {"a": at(0, 800, 5000), "ignored": at(500)}, tick=60)
    assert found == [(0, 0), (None, 400), (None, 800), (800, 800), (5000, 5000)]


def test_a_longer_get_ends_at_an_item_of_the_same_reader(tmp_path):
    calls = ["a.get(400)", "b.get(400)", "a.get(400)", "b.get(400)"]
    found = gets(tmp_path, calls, {"a": at(0, 800), "b": at(100)})
    assert found == [(0, 0), (None, 0), (None, 100), (100, 100)]


def test_the_first_get_does_not_wait_while_another_input_is_unasked(tmp_path):
    found = gets(tmp_path, ["a.get(400)", "b.get(400)"], {"a": at(50), "b": at(0)})
    assert found == [(None, 0), (0, 0)]


def test_draining_with_a_zero_timeout_stops_at_a_gap(tmp_path):
    found = gets(tmp_path, ["a.get(0)"] * 4, {"a": at(0, 0, 60)})
    assert found == [(0, 0), (0, 0), (None, 0), (60, 60)]


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a_thread_for_each_stream_sees_the_timelines_order_and_times(tmp_path, order):
    code = stream(f"""
        def read(name):
            while not is_stop.is_set():
                if item := interface(name).get():
                    out.put([name, item["t"], time.time() - START])
        for name in {order!r}:
            threading.Thread(target=read, args=[name]).start()
    """)
    inputs = {"a": at(0, 5, 9), "b": at(0, 2, 9)}
    expected = sorted((item["t"], name) for name in "ab" for item in inputs[name])
    for _ in range(10):
        assert emitted(tmp_path, code, inputs) == [[name, t, t] for t, name in expected]


def test_a_slow_reader_takes_its_remaining_items_after_the_end(tmp_path):
    code = stream("""
        while not is_stop.is_set():
            if interface("a").get():
                out.put(time.time() - START)
            time.sleep(30)
    """)
    assert emitted(tmp_path, code, {"a": at(0, 1, 2)}) == [0, 30, 60]


def test_a_poll_lets_the_other_tasks_of_its_loop_finish_first(tmp_path):
    body = """
        async def handle(item):
            for _ in range(5):
                await asyncio.sleep(0)
            out.put([await asyncio.to_thread(item.get, "t"), time.time() - START])
        async def read(name):
            while not is_stop.is_set():
                if item := interface(name).get():
                    tasks.append(asyncio.create_task(handle(item)))
                await asyncio.sleep(0)
        tasks = []
        await asyncio.gather(read("a"), read("b"))
    """
    assert emitted(tmp_path, stream(body, "async def"), TWO) == [[t, t] for t in range(9)]


@pytest.mark.parametrize(
    "poll",
    [
        "await asyncio.wait_for(asyncio.to_thread(interface('a').get, 1), 5)",
        "pool.submit(interface('a').get, 1).result(timeout=5)",
    ],
)
def test_a_timeout_around_a_poll_does_not_fire(tmp_path, poll):
    body = f"""
        import asyncio, concurrent.futures
        pool = concurrent.futures.ThreadPoolExecutor()
        while not is_stop.is_set():
            if {poll}:
                out.put(time.time() - START)
    """
    assert emitted(tmp_path, stream(body, "async def"), {"a": at(0, 600, 3600)}) == [0, 600, 3600]


def test_a_poll_ends_when_another_thread_has_a_result_for_it(tmp_path):
    code = stream("""
        results = []
        while not is_stop.is_set():
            if item := interface("a").get(0.1):
                threading.Timer(0.25, results.append, [item]).start()
            while results:
                out.put([results.pop()["t"], time.time() - START])
    """)
    assert emitted(tmp_path, code, {"a": at(0, 3600)}) == [[0, 0.25], [3600, 3600.25]]


@pytest.mark.parametrize(
    "both",
    [
        "await asyncio.gather(*(asyncio.to_thread(each.get) for each in inputs))",
        "[await asyncio.wait_for(asyncio.to_thread(each.get), 5) for each in inputs]",
    ],
)
def test_a_new_task_for_each_get_keeps_the_items_times(tmp_path, both):
    body = f"""
        inputs = interface("a"), interface("b")
        while not is_stop.is_set():
            for item in filter(None, {both}):
                out.put([item["t"], time.time() - START])
    """
    found = emitted(tmp_path, stream(body, "async def"), {"a": at(0, 50, 100), "b": at(20, 70)})
    assert found == [[t, t] for t in (0, 20, 50, 70, 100)]


def test_a_reader_that_waits_many_times_for_each_item_gets_them_all(tmp_path):
    code = stream("""
        while not is_stop.is_set():
            if item := interface("a").get():
                for _ in range(300):
                    time.sleep(0.01)
                out.put(item["t"])
    """)
    assert emitted(tmp_path, code, {"a": at(9, 9, 9)}) == [9, 9, 9]


def test_a_timer_that_polls_and_sets_the_next_gets_every_item(tmp_path):
    code = stream("""
        def poll():
            if item := interface("a").get(timeout=0):
                out.put(item["t"])
            threading.Timer(0.5, poll).start()
        poll()
    """)
    assert emitted(tmp_path, code, {"a": at(*[9] * 5)}) == [9] * 5


@pytest.mark.parametrize("timeout", [0, 0.25])
def test_a_reader_that_sleeps_and_then_drains_keeps_its_schedule(tmp_path, timeout):
    code = stream(f"""
        for minute in range(1, 5):
            time.sleep(START + 60 * minute - time.time())
            items = list(iter(lambda: interface("a").get({timeout}), None))
            out.put([len(items), time.time() - START])
    """)
    found = emitted(tmp_path, code, {"a": at(0, 10, 200, 500)})
    assert found == [[n, 60 * m + timeout] for m, n in enumerate([2, 0, 0, 1], 1)]


def test_a_heartbeat_does_not_delay_the_results_that_a_poll_collects(tmp_path):
    code = stream("""
        results = []
        def beat():
            while True:
                time.sleep(1)
        threading.Thread(target=beat, daemon=True).start()
        while not is_stop.is_set():
            if item := interface("a").get():
                threading.Timer(30, results.append, [item]).start()
            while results:
                out.put(time.time() - START - results.pop()["t"])
    """)
    assert emitted(tmp_path, code, {"a": at(0, 1000)}, run_on=100) == [30, 30]


def test_a_get_with_no_timeout_ignores_an_input_that_is_never_read(tmp_path):
    assert gets(tmp_path, ["a.get(None)"], {"a": at(50), "ignored": at(0)}) == [(50, 50)]
