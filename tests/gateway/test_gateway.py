"""The reply cache, the concurrency limit and the relay."""

import contextlib
import json
import socket
import sqlite3
import threading
from multiprocessing.connection import Client

import pytest
from model_server import echo, user, wait_until

from pytest_nlsense.gateway import relay
from pytest_nlsense.gateway.endpoint import Call, ModelFault, Upload
from pytest_nlsense.gateway.gateway import Gateway, connect_worker
from pytest_nlsense.gateway.reply_cache import cache_key
from pytest_nlsense.gateway.settings import NO_MODEL, model_settings
from pytest_nlsense.result import Usage


def chat(text):
    return Call("chat/completions", {"messages": user(text)})


@pytest.fixture
def counting(serve):
    """Start a server that numbers its replies."""
    server = serve(lambda _: f"reply {len(server.requests)}")
    return server


@pytest.fixture
def held(serve, stack):
    """Start a server that answers only once `held.go` is set."""
    go = threading.Event()
    stack.callback(go.set)
    server = serve(lambda request: go.wait() and request.prompt)
    server.go = go
    return server


def test_the_same_request_gets_the_same_reply_and_a_repeat_its_own(counting, open_gateway):
    gateway = open_gateway(counting.url)
    first = gateway.chat(user("q"), seed=1, top_p=0.5)
    again = gateway.chat(user("q"), top_p=0.5, seed=1)
    assert (first.text, first.usage) == ("reply 1", Usage(1, 0, 7, 3))
    assert (again.text, again.usage) == ("reply 1", Usage(1, 1, 7, 3))
    assert gateway.chat(user("q"), seed=1, top_p=0.5, repeat=1).text == "reply 2"
    assert gateway.chat(user("q"), seed=2, top_p=0.5).text == "reply 3"


def test_each_kind_of_request_goes_to_its_model(serve, open_gateway):
    server = serve()
    gateway = open_gateway(server.url, models=["t", "image=i", "audio=a", "embedding=e"])
    image = user([{"type": "image_url", "image_url": {"url": "data:,"}}])
    sounds = [Call("audio/transcriptions", {}, 0, Upload("a.wav", data)) for data in (b"1", b"2")]
    others = [Call("chat/completions", {"messages": image}), Call("embeddings", {"input": "x"})]
    for call in [chat("q"), *others, *sounds]:
        gateway.submit(call).result()
    assert [request.body["model"] for request in server.requests] == ["t", "i", "e", "a", "a"]


def test_a_kind_with_no_model_is_unconfigured(serve, open_gateway):
    gateway = open_gateway(serve().url, models=["image=i"])
    assert gateway.submit(chat("q")).result().unconfigured
    with pytest.raises(ModelFault) as raised:
        gateway.chat(user("q"))
    assert str(raised.value) == NO_MODEL


def test_a_folders_store_serves_a_resumed_run_only(counting, open_gateway, tmp_path):
    def ask(**options):
        with open_gateway(counting.url, store_dir=tmp_path / "new", **options) as gateway:
            return gateway.chat(user("q")).text

    assert [ask(), ask(resume=True), ask()] == ["reply 1", "reply 1", "reply 2"]
    assert ask(resume=True, models=["other"]) == "reply 3"
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["replies.sqlite"]


def test_a_cache_replays_with_no_url_and_is_left_unchanged(counting, open_gateway, tmp_path):
    cache = tmp_path / "odd ?name#%20" / "cache.sqlite"
    with pytest.raises(ModelFault, match="does not exist"):
        open_gateway(None, cache=cache).chat(user("q"))
    with open_gateway(counting.url, cache=cache, store_dir=tmp_path) as gateway:
        gateway.chat(user("q"))
    saved = cache.read_bytes()
    with open_gateway(None, cache=cache, store_dir=tmp_path) as replay:
        with pytest.raises(ModelFault, match="has no reply from m"):
            replay.chat(user("new"))
        assert replay.chat(user("q")).text == "reply 1"
    assert cache.read_bytes() == saved
    assert list(cache.parent.iterdir()) == [cache]


def test_two_runs_can_share_a_cache(counting, open_gateway, tmp_path):
    one, two = (open_gateway(counting.url, cache=tmp_path / "c") for _ in range(2))
    assert [gateway.chat(user("q")).text for gateway in (one, two)] == ["reply 1"] * 2
    one.close()
    assert two.chat(user("more")).text == "reply 2"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, "not a database"),
        ("CREATE TABLE mine (x)", "is not a reply cache"),
        ("CREATE TABLE t (x); PRAGMA application_id=1852601189; PRAGMA user_version=2", "format 2"),
    ],
)
def test_another_file_given_as_the_cache_is_kept(serve, open_gateway, tmp_path, script, message):
    cache = tmp_path / "file"
    if script:
        with contextlib.closing(sqlite3.connect(cache)) as database:
            database.executescript(script)
    else:
        cache.write_text("My notes.\n" * 100)
    saved = cache.read_bytes()
    with pytest.raises(ModelFault, match=message):
        open_gateway(serve().url, cache=cache).chat(user("q"))
    assert cache.read_bytes() == saved


def test_workers_share_the_limit_and_their_requests(held, open_gateway, stack):
    gateway = open_gateway(held.url, concurrency=3)
    workers = [connect_worker(gateway.serve_workers(), gateway.settings) for _ in range(2)]
    for worker in workers:
        stack.callback(worker.close)
    futures = [end.submit(chat(str(n))) for n in range(20) for end in (gateway, *workers)]
    wait_until(lambda: len(held.requests) == 3)
    held.go.set()
    replies = [future.result(30) for future in futures]
    texts = [json.loads(reply.body)["choices"][0]["message"]["content"] for reply in replies]
    assert texts == [str(n) for n in range(20) for _ in range(3)]
    assert (len(held.requests), held.max_in_flight) == (20, 3)
    assert sum(not reply.stored for reply in replies) == 20


def test_a_call_that_every_caller_cancelled_is_not_sent(held, open_gateway, stack):
    gateway = open_gateway(held.url, concurrency=1)
    held.go.set()
    gateway.chat(user("known"))
    held.go.clear()
    worker = connect_worker(gateway.serve_workers(), gateway.settings)
    stack.callback(worker.close)
    worker.submit(chat("first"))
    for text in ("dropped", "shared"):
        worker.submit(chat(text)).cancel()
    worker.submit(chat("known")).result(30)  # so the gateway has received all earlier messages
    shared = gateway.submit(chat("shared"))
    held.go.set()
    shared.result(30)
    assert held.prompts == ["known", "first", "shared"]


def test_the_relay_rejects_a_wrong_secret(serve, open_gateway):
    server = serve()
    gateway = open_gateway(server.url)
    assert gateway.serve_workers().isascii()
    ticket = json.dumps(json.loads(gateway.serve_workers()) | {"secret": "0" * 64})
    assert "lost" in connect_worker(ticket, gateway.settings).submit(chat("q")).result(30).fault
    assert server.requests == []


def test_a_workers_calls_fail_when_the_controller_closes(held, open_gateway):
    gateway = open_gateway(held.url)
    worker = connect_worker(gateway.serve_workers(), gateway.settings)
    waiting = worker.submit(chat("q"))
    wait_until(lambda: held.requests)
    gateway.close()
    assert waiting.result(30).fault
    assert worker.submit(chat("later")).result(30).fault


def test_a_worker_on_another_machine_uses_its_own_key(serve, open_gateway):
    server = serve(echo)
    ticket = json.loads(open_gateway(server.url, api_key="here").serve_workers())
    settings = model_settings(["m"], server.url, "there")
    with connect_worker(json.dumps(ticket | {"machine": "elsewhere"}), settings) as endpoint:
        assert isinstance(endpoint, Gateway)
        endpoint.submit(chat("q")).result(30)
    assert server.requests[0].headers["authorization"] == "Bearer there"


def test_the_relay_speaks_json(serve, open_gateway):
    ticket = json.loads(open_gateway(serve().url).serve_workers())
    call = {"route": "chat/completions", "params": {"messages": user("q")}}
    with Client(("127.0.0.1", ticket["port"]), authkey=ticket["secret"].encode()) as connection:
        connection.send_bytes(json.dumps({"id": 7, "call": call}).encode())
        assert connection.poll(30)
        message = json.loads(connection.recv_bytes())
    assert (message["id"], message["reply"]["prompt_tokens"]) == (7, 7)


@pytest.mark.parametrize("timeout", [0.05, 600])
def test_a_silent_peer_blocks_no_worker_and_is_dropped(
    serve, open_gateway, stack, monkeypatch, timeout
):
    monkeypatch.setattr(relay, "HANDSHAKE_TIMEOUT", timeout)
    gateway = open_gateway(serve().url)
    ticket = gateway.serve_workers()
    address = "127.0.0.1", json.loads(ticket)["port"]
    silent = stack.enter_context(socket.create_connection(address, timeout=30))
    assert silent.recv(1)
    if timeout == 600:
        worker = connect_worker(ticket, gateway.settings)
        assert worker.submit(chat("q")).result(30).fault is None
        gateway.close()
    with silent.makefile("rb") as reader:
        assert b"CHALLENGE" in reader.read()  # returns only once the relay disconnects


def test_cache_keys_are_those_of_the_first_release():
    params = {"messages": user("é"), "temperature": 0, "stream": True}
    audio = Call("audio/transcriptions", {"language": ["en"]}, 0, Upload("audio.wav", b"RIFF"))
    assert [
        cache_key("m", call).hex() for call in (Call("chat/completions", params, 1), audio)
    ] == [
        "a33537171b89808ae45d9387efe393034a562cb0ecd5eca334f808c0eab0feca",
        "ee1aa61c358b582e1c34f8cf76936646c2fc798c3e9928a002e48e73df95032d",
    ]
