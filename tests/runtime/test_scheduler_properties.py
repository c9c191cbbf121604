"""Random programs of threads, locks, queues, timers and tasks, against an event simulation."""

import heapq
import itertools
import json
import random
from collections import defaultdict, deque

import pytest
from replay import at, emitted, listener

# Runs PROGRAM: a list of (kind, steps). Each step emits the time at which it completed.
INTERPRETER = """
    import asyncio, json, queue
    locks = [threading.Lock() for _ in range(2)]
    queues = [queue.Queue(), queue.SimpleQueue()]

    def blocking_step(log, action, index, seconds):
        if action == "sleep":
            time.sleep(seconds)
        elif action == "hold":
            with locks[index]:
                time.sleep(seconds)
        elif action == "put":
            time.sleep(seconds)
            queues[index].put(1)
        elif action == "timer":
            threading.Timer(seconds, queues[index].put, [1]).start()
        else:
            try:
                queues[index].get(timeout=seconds)
            except queue.Empty:
                return log("timeout")
        log("done")

    def logger(out, *where):
        return lambda what: out.add_item([[*where, what, round((time.time() - START) * 1e6)]])

    def run_thread(out, number, steps):
        for position, step in enumerate(steps):
            blocking_step(logger(out, number, position), *step)

    async def run_task(out, number, steps):
        for position, step in enumerate(steps):
            log = logger(out, number, position)
            if step[0] == "sleep":
                await asyncio.sleep(step[2])
                log("done")
            else:
                await asyncio.to_thread(blocking_step, log, *step)

    async def run_tasks(out, tasks):
        from concurrent.futures import ThreadPoolExecutor
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(8))
        await asyncio.gather(*(run_task(out, *task) for task in tasks))
"""
START_ALL = """
    source.for_each(lambda item: queues[0].put(1))
    numbered = list(enumerate(PROGRAM))
    for number, (kind, steps) in numbered:
        if kind == "thread":
            threading.Thread(target=run_thread, args=[out, number, steps]).start()
    tasks = [(number, steps) for number, (kind, steps) in numbered if kind == "task"]
    threading.Thread(target=asyncio.run, args=[run_tasks(out, tasks)]).start()
"""


def random_program(draw):
    """Every process first sleeps, and delays are random microseconds, so no two events tie."""

    def step(actions):
        return [draw.choice(actions), draw.randrange(2), draw.randrange(1, 50_000_000) / 1e6]

    actions = ["sleep", "hold", "put", "get", "get", "timer"]
    return [
        [
            draw.choice(["thread", "task"]),
            [each for _ in range(draw.randint(1, 8)) for each in (step(["sleep"]), step(actions))],
        ]
        for _ in range(draw.randint(2, 6))
    ]


def simulate(program, input_times):
    """Predict each step's outcome and time, in microseconds."""
    events, order, log = [], itertools.count(), []
    lock_free_at, items, getters = defaultdict(int), defaultdict(int), defaultdict(deque)

    def later(moment, action, *arguments):
        heapq.heappush(events, (moment, next(order), action, arguments))

    def finish(now, number, position, what="done"):
        log.append([number, position, what, now])
        begin(now, number, position + 1)

    def put(now, index):
        if getters[index]:
            finish(now, *getters[index].popleft())
        else:
            items[index] += 1

    def give_up(now, index, where):
        if where in getters[index]:
            getters[index].remove(where)
            finish(now, *where, "timeout")

    def begin(now, number, position):
        if position == len(program[number][1]):
            return
        action, index, seconds = program[number][1][position]
        delay, where = round(seconds * 1e6), (number, position)
        if action in ("put", "timer"):
            later(now + delay, put, index)
        if action == "hold":
            lock_free_at[index] = max(now, lock_free_at[index]) + delay
            later(lock_free_at[index], finish, *where)
        elif action != "get":
            later(now if action == "timer" else now + delay, finish, *where)
        elif items[index]:
            items[index] -= 1
            finish(now, *where)
        else:
            getters[index].append(where)
            later(now + delay, give_up, index, where)

    for number in range(len(program)):
        begin(0, number, 0)
    for seconds in input_times:
        later(seconds * 1_000_000, put, 0)
    while events:
        now, _, action, arguments = heapq.heappop(events)
        action(now, *arguments)
    return sorted(log)


@pytest.mark.parametrize("seed", range(60))
def test_a_random_program_runs_at_the_predicted_times(tmp_path, seed):
    draw = random.Random(seed)
    program, input_times = random_program(draw), [0, *sorted(draw.sample(range(1, 300), 4))]
    code = listener(START_ALL, f"{INTERPRETER}\n    PROGRAM = {json.dumps(program)}")
    options = {"isolation": "off" if seed % 6 == 0 else "auto"}
    found = emitted(tmp_path, code, {"a": at(*input_times)}, run_on=5000, options=options)
    assert sorted(found) == simulate(program, input_times)
    assert [each[3] for each in found] == sorted(each[3] for each in found)
