"""Model calls take no virtual time, overlap in real time, and return in a fixed order."""

import threading
import time

import pytest
from model_server import ModelServer
from replay import START, at, emitted, listener, stream

THREADS = """
    def call(n):
        reply = ask(str(n))
        out.add_item([[int(reply), time.time() - START]])
    def call_all(item):
        for n in range(20):
            threading.Thread(target=call, args=[n]).start()
    source.for_each(call_all)
"""
TASKS = """
    async def call(n):
        reply = await asyncio.wait_for(ask(str(n)), 0.01)
        out.add_item([[int(reply), time.time() - START]])
    async def call_all(item):
        await asyncio.gather(*map(call, range(20)))
    source.for_each(call_all)
"""
OPENAI = """
    import asyncio, openai
    client = openai.{}OpenAI(timeout=0.01, max_retries=0)
    {}def ask(text):
        messages = [dict(role="user", content=text)]
        reply = {}client.chat.completions.create(model="m", messages=messages)
        return reply.choices[0].message.content
"""
LANGCHAIN = """
    import asyncio
    from langchain_core.output_parsers import StrOutputParser
    from langchain_openai import ChatOpenAI
    ask = (ChatOpenAI(model="m", timeout=0.01, max_retries=0) | StrOutputParser()).{}
"""
CLIENTS = {
    "chainstream": (THREADS, "from chainstream.llm import get_model; ask = get_model().query"),
    "chainstream in tasks": (
        TASKS,
        """
        import asyncio
        from concurrent.futures import ThreadPoolExecutor
        from chainstream.llm import get_model
        pool = ThreadPoolExecutor(20)
        ask = lambda text: asyncio.get_running_loop().run_in_executor(pool, get_model().query, text)
        """,
    ),
    "openai": (THREADS, OPENAI.format("", "", "")),
    "async openai": (TASKS, OPENAI.format("Async", "async ", "await ")),
    "langchain": (THREADS, LANGCHAIN.format("invoke")),
    "async langchain": (TASKS, LANGCHAIN.format("ainvoke")),
}


def model(server, **more):
    return {"model": "m", "api_url": server.url, "concurrency": 20, **more}


@pytest.mark.parametrize("isolation", ["auto", "off"])
@pytest.mark.parametrize(
    "name", [n if "chainstream" in n else pytest.param(n, marks=pytest.mark.slow) for n in CLIENTS]
)
def test_twenty_calls_overlap_and_return_in_order_at_the_same_time(tmp_path, name, isolation):
    everyone = threading.Barrier(20, timeout=60)

    def last_first(request):
        everyone.wait()  # only calls that are all in flight together get past this
        time.sleep(0.1 - 0.005 * int(request.prompt))
        return request.prompt

    with ModelServer(last_first) as server:
        options = model(server, isolation=isolation)
        found = emitted(
            tmp_path, listener(*CLIENTS[name]), {"a": at(7)}, run_on=99, options=options
        )
    assert found == [[n, 7] for n in range(20)]


@pytest.mark.slow
@pytest.mark.parametrize("pause", [0, 0.1])
def test_a_tasks_call_finishes_on_time_while_another_task_polls(tmp_path, pause):
    body = f"""
        import openai
        client, source, tasks = openai.AsyncOpenAI(), interface("a"), []
        async def ask(item):
            reply = await client.completions.create(model="m", prompt=str(item["t"]))
            out.put([len(reply.choices[0].text), time.time() - START])
        while not is_stop.is_set():
            if item := source.get():
                tasks.append(asyncio.create_task(ask(item)))
            await asyncio.sleep({pause})
    """
    with ModelServer("x" * 1_000_000) as server:
        code = stream(body, "async def")
        found = emitted(tmp_path, code, {"a": at(0, 60)}, options=model(server))
    assert found == [[1_000_000, 0], [1_000_000, 60]]


def test_a_reader_collects_its_workers_replies_before_the_clock_moves(tmp_path):
    code = stream("""
        from concurrent.futures import ThreadPoolExecutor
        from chainstream.llm import get_model
        pool, source, pending = ThreadPoolExecutor(), interface("a"), []
        while not is_stop.is_set():
            if item := source.get():
                pending.append(pool.submit(get_model().query, str(item["t"])))
            while pending and pending[0].done():
                out.put([pending.pop(0).result(), time.time()])
    """)
    with ModelServer("ok", delay=0.05) as server:
        found = emitted(tmp_path, code, {"a": at(0, 60)}, options=model(server))
    assert found == [["ok", START], ["ok", START + 60]]
