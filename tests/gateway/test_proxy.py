import gc
import http.client
import json
import socket
import threading
import time
import tracemalloc

import openai
import pytest
from model_server import Response, completion, echo, error, user, wait_until

from pytest_nlsense.gateway import server as proxy_server
from pytest_nlsense.gateway.parse_form import parse_form
from pytest_nlsense.gateway.proxy import ModelUse, Proxy
from pytest_nlsense.gateway.server_http import MAX_BODY_SIZE
from pytest_nlsense.gateway.settings import NO_RESPONSES_API
from pytest_nlsense.result import Usage
from pytest_nlsense.runtime.llm import ModelError, get_model

# The SDK warns about the completions route, which agents still use.
pytestmark = pytest.mark.filterwarnings("ignore:deprecated:DeprecationWarning")

POST = b"POST / HTTP/1.1\r\nHost: proxy\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
FIELD = b'--b\r\nContent-Disposition: form-data; name="language"\r\n\r\nen\r\n'
FILE = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.MP3"\r\n\r\nID3\r\n'


@pytest.fixture
def connect(stack):
    """Open a connection to a proxy, as the sandbox does."""

    def connect(proxy):
        near, far = socket.socketpair()
        near.settimeout(30)
        proxy.serve(far)
        stack.callback(proxy.close)
        return stack.enter_context(near)

    return connect


def request(proxy, body, path="/v1/chat/completions"):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: proxy\r\nAuthorization: Bearer {proxy.token}\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


def with_header(data, header):
    return data.replace(b"Host:", header + b"\r\nHost:", 1)


def form(proxy, parts):
    data = request(proxy, parts + b"--b--\r\n", "/v1/audio/transcriptions")
    return with_header(data, b"Content-Type: multipart/form-data; boundary=b")


def exchange(connection, data=b""):
    if data:
        connection.sendall(data)
    with http.client.HTTPResponse(connection) as response:
        response.begin()
        return response.status, json.loads(response.read())


def test_the_sdk_reaches_all_four_routes_with_the_runs_model_and_key(
    serve, open_gateway, open_proxy
):
    server = serve("said", key="the-real-key")
    proxy = open_proxy(open_gateway(server.url, api_key="the-real-key"))
    audio = b"RIFF\r\n--\r\n\r\n\x00\xff\r\n"
    with openai.OpenAI() as client:
        chat = client.chat.completions.create(model="gpt", messages=user("q"))
        assert chat.choices[0].message.content == "said"
        assert client.completions.create(model="gpt", prompt="q").choices[0].text == "said"
        assert client.embeddings.create(model="e", input="abc").data[0].embedding == [3, 1]
        transcribe = client.audio.transcriptions.create
        for name in ("one.wav", "two.wav"):
            assert transcribe(model="w", file=(name, audio), language="en").text == "said"
        assert transcribe(model="w", file=("a.wav", audio), response_format="text") == "said"
        assert [model.id for model in client.models.list()] == ["m"]
    assert {request.body["model"] for request in server.requests} == {"m"}
    assert server.requests[3].body == {"model": "m", "language": "en", "file": audio}
    assert proxy.close() == ModelUse(Usage(6, 1, 21, 9, unknown=3))  # transcripts have no counts


def test_a_stream_matches_the_stored_reply(serve, open_gateway, open_proxy):
    call = {"id": "c1", "type": "function", "function": {"name": "ring", "arguments": "{}"}}
    server = serve([completion("Hello", "tool_calls", tool_calls=[call]), "more"])
    open_proxy(open_gateway(server.url))
    with openai.OpenAI() as client:
        whole = client.chat.completions.create(model="x", messages=user("q"))
        with client.chat.completions.stream(
            model="y", messages=user("q"), stream_options={"include_usage": True}
        ) as stream:
            final = stream.get_final_completion()
        pieces = client.completions.create(model="x", prompt="q", stream=True)
        assert [piece.choices[0].text for piece in pieces] == ["more"]
        events = client.audio.transcriptions.create(model="x", file=b"RIFF", stream=True)
        assert list(events)[-1].text == "more"
    choice = final.choices[0]
    assert (choice.message.content, choice.finish_reason) == ("Hello", "tool_calls")
    assert choice.message.tool_calls[0].function.name == "ring"
    assert final.usage == whole.usage
    assert len(server.requests) == 3
    assert not any("stream" in request.body for request in server.requests)


def test_the_sdk_and_query_share_a_stored_reply(serve, open_gateway, open_proxy):
    server = serve()
    open_proxy(open_gateway(server.url))
    get_model().query("é")
    with openai.OpenAI() as client:
        client.chat.completions.create(model="x", messages=user("é"), temperature=0.0, stop=None)
    assert len(server.requests) == 1


def test_a_400_is_passed_to_the_agent(serve, open_gateway, open_proxy):
    proxy = open_proxy(open_gateway(serve([Response({"detail": "Too long."}, 400), "OK"]).url))
    with openai.OpenAI() as client, pytest.raises(openai.BadRequestError, match="Too long"):
        client.chat.completions.create(model="x", messages=user("q"))
    assert not proxy.should_stop
    assert proxy.close() == ModelUse(Usage(calls=1, refused=1))


@pytest.mark.parametrize("cause", ["fault", "unconfigured", "over_limit"])
def test_a_failure_counts_even_if_the_agent_catches_it(serve, open_gateway, open_proxy, cause):
    server = serve([error(401) if cause == "fault" else "ok"])
    endpoint = None if cause == "unconfigured" else open_gateway(server.url)
    proxy = open_proxy(endpoint, max_calls=2)
    with pytest.raises(ModelError, match="HTTP 503"):
        for text in "abc":
            get_model().query(text)
    assert proxy.should_stop
    use = proxy.close()
    assert [name for name in ("fault", "unconfigured", "over_limit") if getattr(use, name)] == [
        cause
    ]
    assert len(server.requests) == {"fault": 1, "unconfigured": 0, "over_limit": 2}[cause]


def test_waiting_is_timed_and_closing_drops_queued_calls(serve, open_gateway, connect, stack):
    go = threading.Event()
    stack.callback(go.set)
    server = serve(lambda _: go.wait() and "ok")
    gateway = open_gateway(server.url, concurrency=1)
    proxy = Proxy(gateway, repeat=0, max_calls=9)
    first, second = connect(proxy), connect(proxy)
    assert proxy.waited() == 0
    first.sendall(request(proxy, {"messages": user("first")}))
    wait_until(lambda: server.requests)
    second.sendall(request(proxy, {"messages": user("second")}))
    time.sleep(0.1)
    assert proxy.waited() >= 0.1
    assert proxy.close() == ModelUse()
    go.set()
    gateway.chat(user("third"))
    assert server.prompts == ["first", "third"]
    assert connect(proxy).recv(1) == b""


@pytest.mark.parametrize(
    ("make", "status"),
    [
        (lambda proxy: request(proxy, {"messages": []}).replace(b"nlsense-", b"other-"), 401),
        (lambda proxy: request(proxy, {}, "/v1/responses"), 404),
        (lambda proxy: request(proxy, {}, "/v1/../admin/chat/completions"), 404),
        (lambda proxy: request(proxy, {}, "/v1/audio/transcriptions"), 400),
        (lambda proxy: request(proxy, {}), 400),
        (lambda proxy: request(proxy, b"[1]"), 400),
        (lambda proxy: request(proxy, b'{"messages": "\xff"}'), 400),
        (lambda proxy: request(proxy, b'{"messages": %b%b}' % (b"[" * 99, b"]" * 99)), 400),
        (lambda proxy: request(proxy, b'{"messages": ' + b"[" * 99_999), 400),
        (lambda proxy: request(proxy, b'{"messages": [%b[]]}' % (b"[]," * 300_000)), 413),
        (lambda proxy: request(proxy, b" " * (MAX_BODY_SIZE + 1)), 413),
        (lambda proxy: POST + b"Content-Length: -1\r\n\r\n", 400),
        (lambda proxy: POST + b"A: b\r\n" * 3000, 431),
        (lambda proxy: POST + b"A: b\r\n" * 3000 + b"\r\n", 431),
        (lambda proxy: CHUNKED + b"ffffffff\r\n" + b" " * (MAX_BODY_SIZE + 1), 413),
        (lambda proxy: CHUNKED + b"size\r\n", 400),
        (lambda proxy: CHUNKED + b"1;" + b"x" * 17_000, 431),
        (lambda proxy: CHUNKED + b"0\r\n" + b"A: b\r\n" * 3000, 431),
        (lambda proxy: b"POST / HTTP/1.1\r\n\r\n", 400),
        (lambda proxy: form(proxy, FIELD), 400),
        (lambda proxy: form(proxy, FIELD * 64 + FILE), 413),
        (lambda proxy: form(proxy, FILE.replace(b"Content-", b"A: b\r\n" * 99 + b"Content-")), 400),
        (lambda proxy: form(proxy, FILE.replace(b"a.MP3", b"a" * 99_999)), 400),
        (lambda proxy: form(proxy, b"--b\r\nnot a header: x\r\n\r\n"), 400),
        (lambda proxy: b"hello\r\n\r\n", 400),
    ],
)
def test_a_bad_request_is_answered_and_costs_no_call(
    serve, open_gateway, connect, caplog, make, status
):
    server = serve()
    proxy = Proxy(open_gateway(server.url), repeat=0, max_calls=9)
    found, body = exchange(connect(proxy), make(proxy))
    assert (found, bool(body["error"]["message"])) == (status, True)
    hint = NO_RESPONSES_API if b"/responses" in make(proxy)[:40] else None
    assert (proxy.close(), server.requests, caplog.text) == (ModelUse(hint=hint), [], "")


def test_a_body_may_be_chunked(serve, open_gateway, connect):
    proxy = Proxy(open_gateway(serve(echo).url), repeat=0, max_calls=9)
    body = json.dumps({"messages": user("in chunks")}).encode()
    chunks = b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in (body[:9], body[9:], b""))
    head = request(proxy, b"").replace(b"Content-Length: 0", b"Transfer-Encoding: chunked")
    connection = connect(proxy)
    for _ in range(2):
        assert (
            exchange(connection, head + chunks)[1]["choices"][0]["message"]["content"]
            == "in chunks"
        )


def test_connections_are_bounded(connect, monkeypatch):
    monkeypatch.setattr(proxy_server, "MAX_CONNECTIONS", 2)
    proxy = Proxy(None, repeat=0, max_calls=9)
    connections = [connect(proxy) for _ in range(3)]
    assert exchange(connections[2])[0] == 429
    assert exchange(connections[0], request(proxy, {}))[0] == 400


def test_large_bodies_wait_for_free_memory(serve, open_gateway, open_proxy, monkeypatch):
    monkeypatch.setattr(proxy_server, "MAX_BUFFERED", 250_000)
    server = serve(delay=0.02)
    open_proxy(open_gateway(server.url))
    assert get_model().query_many([letter * 100_000 for letter in "abcdefgh"]) == ["ok"] * 8
    assert server.max_in_flight <= 2


def test_a_form_at_the_part_limit_is_forwarded(serve, open_gateway, connect):
    server = serve("said")
    proxy = Proxy(open_gateway(server.url), repeat=0, max_calls=9)
    assert exchange(connect(proxy), form(proxy, FIELD * 63 + FILE)) == (200, {"text": "said"})
    assert server.requests[0].body == {"model": "m", "language": "en", "file": b"ID3"}


@pytest.mark.parametrize("part", [FIELD, FILE], ids=["field", "file"])
def test_a_parsed_form_is_freed_without_the_garbage_collector(stack, part):
    body = FILE + part + b"x" * 2**21 + b"\r\n--b--\r\n"
    gc.disable()
    stack.callback(gc.enable)
    tracemalloc.start()
    stack.callback(tracemalloc.stop)
    parse_form("multipart/form-data; boundary=b", body)
    assert tracemalloc.get_traced_memory()[0] < 2**20


def test_a_client_may_wait_for_100_continue(serve, open_gateway, connect):
    proxy = Proxy(open_gateway(serve().url), repeat=0, max_calls=9)
    data = with_header(request(proxy, {"messages": user("q")}), b"Expect: 100-continue")
    head, blank, body = data.partition(b"\r\n\r\n")
    connection = connect(proxy)
    connection.sendall(head + blank)
    assert connection.recv(99) == b"HTTP/1.1 100 Continue\r\n\r\n"
    assert exchange(connection, body)[0] == 200


def test_pipelined_requests_are_answered_in_order_and_head_has_no_body(connect):
    proxy = Proxy(None, repeat=0, max_calls=9)
    head = request(proxy, b"").replace(b"POST", b"HEAD")
    connection = connect(proxy)
    connection.sendall(head + with_header(request(proxy, {}), b"Connection: close"))
    with connection.makefile("rb") as reader:
        first, second, body = reader.read().split(b"\r\n\r\n")
    assert (first[:12], second[:12]) == (b"HTTP/1.1 404", b"HTTP/1.1 400")
    assert json.loads(body)["error"]["message"] == "The request has no 'messages'."


def test_unread_replies_are_limited(serve, open_gateway, connect, monkeypatch):
    monkeypatch.setattr(proxy_server, "MAX_BUFFERED", 6_000_000)
    proxy = Proxy(open_gateway(serve("x" * 4_000_000).url), repeat=0, max_calls=9)
    data, slow = request(proxy, {"messages": user("q")}), connect(proxy)
    slow.sendall(data)
    assert slow.recv(1, socket.MSG_PEEK)
    assert exchange(connect(proxy), data)[0] == 429
    assert len(exchange(slow)[1]["choices"][0]["message"]["content"]) == 4_000_000
