import pytest
from replay import START, at, emitted, replay

from pytest_nlsense.agents.modes import builtin_modes

TIMERS = f"""
    import asyncio, time

    def agent(events):
        for stream, item in events:
            yield "out", [stream, item["t"], time.time() - {START}]
            if stream and "timer" in item:
                events.set_timer(item["timer"], item)
            if stream and "sleep" in item:
                time.sleep(item["sleep"])
        yield "out", ["end", None, time.time() - {START}]
"""
ASYNC_TIMERS = (
    TIMERS.replace("def agent", "async def agent")
    .replace("for stream", "async for stream")
    .replace("time.sleep", "await asyncio.sleep")
)
both_kinds = pytest.mark.parametrize("code", [TIMERS, ASYNC_TIMERS], ids=["sync", "async"])


@both_kinds
def test_timers_come_in_time_order_and_before_an_input_at_the_same_time(tmp_path, code):
    a = [{"t": 0, "timer": 10}, {"t": 10, "timer": 90.5}, {"t": 20, "timer": 82}]
    assert emitted(tmp_path, code, {"a": a, "b": at(5)}, run_on=80) == [
        ["a", 0, 0],
        ["b", 5, 5],
        [None, 0, 10],
        ["a", 10, 10],
        ["a", 20, 20],
        [None, 10, 100.5],  # due within a second of the end, unlike the last timer
        ["end", None, 100.5],
    ]


@both_kinds
def test_an_agent_that_sleeps_gets_what_it_missed_late_and_in_order(tmp_path, code):
    a = [{"t": 0, "timer": 10, "sleep": 30}, *at(5, 15, 40)]
    seen = emitted(tmp_path, code, {"a": a})
    assert seen[1:5] == [["a", 5, 30], [None, 0, 30], ["a", 15, 30], ["a", 40, 40]]


def test_wait_for_notices_a_silence_and_loses_no_event(tmp_path):
    code = f"""
        import asyncio, time

        async def agent(events):
            while True:
                try:
                    _, item = await asyncio.wait_for(anext(events), 60)
                except TimeoutError:
                    yield "out", ["silent", time.time() - {START}]
                except StopAsyncIteration:
                    return
                else:
                    yield "out", item["t"]
    """
    seen = emitted(tmp_path, code, {"a": at(0, 60, 70)}, run_on=100)
    assert seen == [0, ["silent", 60], 60, 70, ["silent", 130]]


def test_after_an_exception_the_agent_is_called_again_without_its_timers(tmp_path):
    code = """
        def agent(events):
            for stream, item in events:
                yield "out", [stream, 6 // (item["t"] - 1)]
                if stream:
                    events.set_timer(2.5, item)
    """
    result = replay(tmp_path, code, {"a": at(0, 1, 3)}, run_on=10)
    assert (result.status, result.outputs["out"]) == ("error", [["a", -6], ["a", 3], [None, 3]])
    assert "ZeroDivisionError" in result.message and "(item 2 of 3)" in result.message


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("yield {'bpm': 1}", "as in `yield 'out', item`"),
        ("return None", "It must be a generator"),
        ("return {'out': []}", "It must be a generator"),
        ("yield events.set_timer('5')", "a number of seconds, not '5'"),
        ("yield 1 / 0", "ZeroDivisionError while starting"),
    ],
)
def test_a_mistake_is_named(tmp_path, body, message):
    result = replay(tmp_path, f"def agent(events):\n    {body}", {"a": at(0)})
    assert result.status == "error" and message in result.message


@pytest.mark.parametrize(
    ("source", "mode"),
    [
        ("def agent(events): yield", "function"),
        ("async def agent(events): yield", "function"),
        ("def agent(events): yield\ndef process_data(streams): pass", "batch"),
        ("import chainstream\nclass A(chainstream.Agent): pass\ndef agent(): pass", "listener"),
        ("from _helper import Mine\nagent = Mine()", None),
        ("class Mine:\n    def agent(self): pass", None),
    ],
)
def test_it_is_detected_last(source, mode):
    assert next((each.name for each in builtin_modes() if each.detect(source)), None) == mode


@pytest.mark.parametrize("isolation", ["auto", "off"])
def test_inputs_cross_the_chunks_of_the_feed_in_order(tmp_path, isolation):
    code = "def agent(events):\n    yield 'out', [item['t'] for _, item in events]"
    inputs = {"a": at(*range(0, 2001, 2)), "b": at(*range(1, 2001, 2))}
    assert emitted(tmp_path, code, inputs, options={"isolation": isolation}) == [list(range(2001))]
