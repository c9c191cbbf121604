"""Agents that call models, in the sandbox, under pytest."""

import json
import shutil
import wave
from importlib.metadata import version
from pathlib import Path

import pytest
from model_server import completion, error, wait_until
from PIL import Image
from projects import add_task, cases_in, then_right, write

from pytest_nlsense.gateway.settings import NO_MODEL

KEY = "sk-test-0123456789abcdef"
ASKS = then_right("""
    from chainstream.llm import get_model
    assert get_model().query("ping") == "pong"
""")
CATCHES = then_right("""
    from chainstream.llm import get_model
    try:
        get_model().query("ping")
    except Exception as error:
        print(error)
""")
CLIENTS = {
    "sdk": """
        import openai
        client, ping = openai.OpenAI(), [{"role": "user", "content": "ping"}]
        reply = client.chat.completions.create(model="gpt-4o", messages=ping)
        assert reply.choices[0].message.content == "pong"
        chunks = client.chat.completions.create(model="gpt-4o", messages=ping, stream=True)
        assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == "pong"
        assert client.embeddings.create(model="e", input="abc").data[0].embedding == [3, 1]
        assert client.audio.transcriptions.create(model="w", file=b"RIFF").text == "pong"
        assert openai.chat.completions.create(model="x", messages=ping).usage.total_tokens == 10
    """,
    "async_sdk": """
        import asyncio
        from openai import AsyncOpenAI
        async def ask(client, text):
            messages = [{"role": "user", "content": text}]
            chunks = await client.chat.completions.create(model="x", messages=messages, stream=True)
            return "".join([chunk.choices[0].delta.content or "" async for chunk in chunks])
        async def ask_all():
            client = AsyncOpenAI(max_retries=0)
            return await asyncio.gather(*(ask(client, str(n)) for n in range(60)))
        assert asyncio.run(ask_all()) == ["pong"] * 60
    """,
    "langchain": """
        import asyncio
        from langchain_core.output_parsers import StrOutputParser
        from langchain_core.prompts import ChatPromptTemplate
        from langchain_openai import ChatOpenAI, OpenAIEmbeddings
        chain = ChatPromptTemplate([("user", "{x}")]) | ChatOpenAI(model="x") | StrOutputParser()
        assert chain.invoke({"x": "ping"}) == "".join(chain.stream({"x": "ping"})) == "pong"
        assert chain.batch([{"x": n} for n in range(20)]) == ["pong"] * 20
        assert asyncio.run(chain.ainvoke({"x": "ping"})) == "pong"
        assert OpenAIEmbeddings(check_embedding_ctx_length=False).embed_query("abc") == [3, 1]
    """,
    "threads": """
        from concurrent.futures import ThreadPoolExecutor
        from chainstream.llm import get_model
        with ThreadPoolExecutor(16) as pool:
            assert set(pool.map(get_model().query, map(str, range(40)))) == {"pong"}
        assert get_model().query_many(map(str, range(40))) == ["pong"] * 40
    """,
}


@pytest.fixture
def run(project, monkeypatch):
    """Run one agent per candidate on one task, and return pytest's result and the cases."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # LangChain's takes a second to load

    def run(agents, url, *options, model="m"):
        write(project.path, {f"gen/{name}/high_pulse.py": code for name, code in agents.items()})
        args = ["--nlsense-agent-dir=gen", "--nlsense-report=out", *options]
        if model:
            args.append(f"--nlsense-model={model}")
        if url:
            args.append(f"--nlsense-api-url={url}")
        result = project.runpytest_subprocess("-pnlsense", "-pxdist", *args)
        cases = cases_in("out").values()
        return result, sorted(cases, key=lambda case: (case["candidate"], case["repeat"]))

    return run


def statuses(cases):
    return [case["status"] for case in cases]


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.slow
def test_an_unmodified_client_works_in_the_sandbox(run, serve, client):
    server = serve("pong", key=KEY)
    _, (case,) = run({client: then_right(CLIENTS[client])}, server.url, f"--nlsense-api-key={KEY}")
    assert case["status"] == "passed", case["message"]
    assert {request.body["model"] for request in server.requests} == {"m"}


def test_images_and_audio_reach_their_own_models(run, serve):
    task = """
        nlsense: 1
        description: Say what is there.
        inputs:
          door: {source: door.csv, fields: {frame: image, clip: audio}}
        outputs:
          said: {items: [i]}
    """
    agent = """
        from chainstream.llm import get_model, make_prompt
        def process_data(input_streams):
            (item,) = input_streams["door"]
            model = get_model(["image", "audio"])
            return {"said": [model.query(make_prompt(item["clip"], item["frame"]))]}
    """
    files = {"tasks/door.yaml": task, "raw_data/door.csv": "frame,clip\na.png,a.wav\n"}
    write(".", files | {"gen/door.py": agent})
    Image.new("RGB", (4, 4)).save("raw_data/a.png")
    with wave.open("raw_data/a.wav", "wb") as clip:
        clip.setparams((1, 2, 8000, 0, "NONE", ""))
        clip.writeframes(b"\x01\x02" * 80)
    server = serve(lambda request: request.body["model"])
    _, cases = run({}, server.url, "--nlsense-model=image=i", "--nlsense-model=audio=a")
    assert statuses(cases) == ["passed"]
    assert b"\x01\x02" * 80 in server.requests[0].body["file"]
    assert server.requests[1].prompt == "a"


def test_with_no_model_only_a_case_that_calls_one_is_skipped(run):
    agents = {"a": ASKS, "b": CATCHES, "c": then_right("import chainstream.llm")}
    _, cases = run(agents, None, model=None)
    assert statuses(cases) == ["skipped", "skipped", "passed"]
    assert cases[0]["message"] == NO_MODEL


@pytest.mark.parametrize(
    ("script", "verdict"),
    [([error(503)], "broken"), ([error(400)], "broken"), ([error(404), "OK"], "passed")],
)
@pytest.mark.slow
def test_an_outage_is_broken_even_if_caught_and_a_refusal_is_not(run, serve, script, verdict):
    _, (case,) = run({"a": CATCHES}, serve(script).url)
    assert (case["status"], case["score"]) == (verdict, None if verdict == "broken" else 1)


@pytest.mark.parametrize(("script", "verdict"), [([error(503)], "broken"), ("pong", "passed")])
@pytest.mark.slow
def test_an_outage_is_broken_even_if_the_agent_stopped_waiting(
    run, serve, monkeypatch, script, verdict
):
    monkeypatch.setenv("NLSENSE_MODEL_RETRIES", "0")
    impatient = then_right("""
        import http.client, os, select
        connection = http.client.HTTPConnection(os.environ["OPENAI_BASE_URL"].split("/")[2])
        headers = {"Authorization": "Bearer " + os.environ["OPENAI_API_KEY"]}
        connection.request("POST", "/v1/completions", '{"prompt": "ping"}', headers)
        select.poll().poll(500)  # real time, in which the request reaches the endpoint
        connection.close()
    """)
    _, (case,) = run({"a": impatient}, serve(script, delay=3).url)
    assert case["status"] == verdict


def test_calls_are_counted_and_limited(run, serve):
    twice = ASKS.replace("assert", "get_model().query('ping'); assert")
    _, cases = run({"a": ASKS, "b": twice}, serve("pong").url, "--nlsense-model-calls=1")
    assert statuses(cases) == ["passed", "limit"]
    usage = {"calls": 1, "stored": 0, "prompt_tokens": 7, "completion_tokens": 3, "refused": 0}
    usage |= {"unknown": 0, "truncated": 0, "truncated_prompts": 0}
    assert [case["usage"] for case in cases] == [usage, usage | {"stored": 1}]


@pytest.mark.parametrize("fault", ["wrong key", "dead endpoint"])
@pytest.mark.slow
def test_a_thousand_cases_end_with_one_cause_and_no_more_requests(run, serve, dead_url, fault):
    server = serve("pong", key="another")
    url = server.url if fault == "wrong key" else dead_url
    result, cases = run({"a": ASKS}, url, f"--nlsense-api-key={KEY}", "--nlsense-repeat=1000")
    assert statuses(cases) == ["broken"] * 1000
    (message,) = {case["message"] for case in cases}
    assert len(server.requests) == (fault == "wrong key")
    assert 1 <= result.stdout.str().count(message.removeprefix("broken: ")) <= 2


def test_an_outage_breaks_only_the_agents_that_make_a_call(run, serve):
    agents = {f"a{n:02}": ASKS.replace("ping", str(n)) for n in range(12)}
    never = then_right("from chainstream.llm import get_model\nif not 1: get_model().query('x')")
    _, cases = run(agents | {"b": never}, serve([error(400)]).url)
    assert statuses(cases) == ["broken"] * 12 + ["passed"]


@pytest.mark.slow
def test_agents_are_not_run_once_an_outage_has_broken_25_in_a_row(run, serve):
    agents = {f"a{n:02}": ASKS.replace("ping", str(n)) for n in range(32)}
    result, cases = run(agents | {"a03": then_right("")}, serve([error(401)]).url)
    assert statuses(cases) == ["broken"] * 3 + ["passed"] + ["broken"] * 28
    assert ["was not run" in case["message"] for case in cases] == [False] * 29 + [True] * 3
    assert cases[-1]["message"].startswith(cases[0]["message"])
    assert result.ret == pytest.ExitCode.TESTS_FAILED


def test_a_program_that_met_an_outage_is_not_run_again(run, serve):
    prints = "import os; print(os.getpid(), flush=True)\n" + ASKS
    run({"a": prints}, serve([error(401)]).url, "--nlsense-repeat=3")
    journal = list(map(json.loads, Path("out/cases.jsonl").read_text().splitlines()))
    assert [case["status"] for case in journal] == ["broken"] * 3
    (printed,) = {case["stdout"] for case in journal}
    assert printed


def test_an_outage_never_keeps_a_case_from_its_stored_replies(run, serve):
    server = serve(["pong", error(401)])
    run({"z": ASKS}, server.url, "--nlsense-cache=cache.sqlite")
    agents = {f"a{n:02}": ASKS.replace("ping", "new") for n in range(11)}
    _, cases = run(agents, server.url, "--nlsense-cache=cache.sqlite")
    assert statuses(cases) == ["broken"] * 11 + ["passed"]


def test_the_summary_warns_of_truncated_prompts_and_replies(run, serve):
    usage = {"prompt_tokens": 4096, "completion_tokens": 1}
    server = serve([completion("pong", "length", usage)])
    result, _ = run({"a": ASKS.replace('"ping"', '"ping " * 9000')}, server.url)
    assert "OLLAMA_CONTEXT_LENGTH" in result.stdout.str() and "cut off" in result.stdout.str()


@pytest.mark.slow
@pytest.mark.skipif(
    version("langchain-openai").startswith("0."), reason="it does not pick the Responses API"
)
def test_the_responses_api_is_explained_even_if_the_error_is_caught(run, serve):
    asks = "from langchain_openai import ChatOpenAI\n"
    call = "ChatOpenAI(model='gpt-5-codex'{}).invoke('ping')"
    catches = f"try: {call.format('')}\nexcept Exception: pass\ndef process_data(x): return {{}}"
    agents = {
        "a": then_right(asks + call.format("")),
        "b": asks + catches,
        "c": then_right(asks + call.format(", use_responses_api=False")),
    }
    _, cases = run(agents, serve().url)
    assert statuses(cases) == ["error", "mismatch", "passed"]
    assert all("use_responses_api=False" in case["message"] for case in cases[:2])


def test_a_cache_replays_the_verdicts_and_repeats_are_separate(run, serve):
    server = serve(["pong", "other", "pong"])
    options = ["--nlsense-cache=cache.sqlite", "--nlsense-repeat=3"]
    _, recorded = run({"a": ASKS}, server.url, *options)
    assert statuses(recorded) == ["passed", "error", "passed"]
    _, replayed = run({"new": ASKS.replace("ping", "ding")}, None, *options)
    assert statuses(replayed) == statuses(recorded) + ["broken"] * 3
    assert "has no reply" in replayed[-1]["message"]
    assert len(server.requests) == 3


def test_resuming_fills_a_new_cache(run, serve):
    server = serve("pong")
    run({"a": ASKS}, server.url)
    _, (resumed,) = run({}, server.url, "--nlsense-resume", "--nlsense-cache=cache.sqlite")
    _, (replayed,) = run({}, None, "--nlsense-cache=cache.sqlite")
    assert (resumed["resumed"], replayed["status"], len(server.requests)) == (True, "passed", 1)


def test_a_cache_of_format_1_always_replays(run, project):
    """The first release recorded format_1/ for these requests. Never regenerate it."""
    agent = then_right("""
        from chainstream.llm import get_model, make_prompt
        open("clip.wav", "wb").write(b"RIFF")
        prompts = ["Grüße, 你好", make_prompt("one", {"bpm": 1.5}, system_prompt="Be brief.")]
        replies = get_model().query_many([*prompts, make_prompt("I heard:", "clip.wav")])
        assert replies == ["Grüße, 你好", "one\\n{'bpm': 1.5}", "I heard:\\nring"], replies
    """)
    shutil.copy(Path(__file__).with_name("format_1") / "replies.sqlite", project.path)
    _, cases = run({"a": agent}, None, "--nlsense-cache=replies.sqlite", "--nlsense-repeat=2")
    assert statuses(cases) == ["passed"] * 2
    assert [case["usage"]["stored"] for case in cases] == [4, 4]


def test_a_reference_with_the_same_request_matches_repeat_zero(run, serve, pytester):
    code = """
        from chainstream.llm import get_model
        def process_data(input_streams):
            return {"alerts": [{**input_streams["vitals"][0], "bpm": int(get_model().query("n"))}]}
    """
    add_task(pytester.path, reference=code)
    _, cases = run({"a": code}, serve(["1", "2"]).url, "--nlsense-repeat=2")
    assert statuses(cases) == ["passed", "mismatch"]


@pytest.mark.slow
def test_four_workers_share_one_limit_and_one_store(run, serve):
    asks_many = then_right("""
        from chainstream.llm import get_model
        get_model().query_many([f"{who} {n}" for n in range(5) for who in ("all", "NAME")])
    """)
    server = serve(delay=0.03)
    agents = {f"c{n}": asks_many.replace("NAME", f"c{n}") for n in range(8)}
    _, cases = run(agents, server.url, "-n4", "--nlsense-concurrency=3")
    assert statuses(cases) == ["passed"] * 8
    assert server.max_in_flight == 3
    assert len(server.prompts) == len(set(server.prompts)) == 45
    assert sum(case["usage"]["stored"] for case in cases) == 35


@pytest.mark.parametrize("by", ["option", "environment", "url"])
@pytest.mark.slow
def test_the_key_is_in_no_file_and_no_message(run, serve, pytester, monkeypatch, by):
    def quote_key(request):
        said = f"I was sent {request.headers['authorization']}, which is {KEY}."
        return error(int(request.prompt), said) if request.prompt in ("400", "401") else said

    server = serve(quote_key)
    url = server.url.replace("//", f"//me:{KEY}@") if by == "url" else server.url
    options = ["-rA", "-vv", "--showlocals", "--junitxml=junit.xml", "--nlsense-cache=cache.sqlite"]
    if by == "option":
        options.append(f"--nlsense-api-key={KEY}")
    if by == "environment":
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
    agent = "import os, chainstream.llm as m; print(os.environ, m.get_model().query('{}'))"
    agents = {f"s{status}": then_right(agent.format(status)) for status in (200, 400, 401)}
    result, cases = run(agents, url, *options)
    assert statuses(cases) == ["passed", "error", "broken"]
    assert "which is [hidden]" in json.dumps(cases)
    assert KEY not in result.stdout.str() + result.stderr.str()
    files = [path for path in Path(pytester.path).rglob("*") if path.is_file()]
    assert [path for path in files if KEY.encode() in path.read_bytes()] == []


def test_one_slow_reply_does_not_hold_up_the_rest_of_query_many(run, serve):
    def first_is_answered_last(request):
        if request.prompt == "0":
            wait_until(lambda: len(server.requests) == 60, 20)
            others_seen.append(len(server.requests) - 1)
        return request.prompt

    others_seen = []
    server = serve(first_is_answered_last)
    agent = then_right("""
        from chainstream.llm import get_model
        prompts = [str(n) for n in range(60)]
        assert get_model().query_many(prompts) == prompts
    """)
    result, _ = run({"many": agent}, server.url)
    result.assert_outcomes(passed=1)
    assert others_seen == [59] and server.prompts.count("0") == 1
