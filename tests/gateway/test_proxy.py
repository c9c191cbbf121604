import http.client
import json
import socket
import threading
import time

import openai
import pytest
from model_server import Response, completion, echo, error, user, wait_until

from pytest_nlsense.gateway import server as proxy_server
from pytest_nlsense.gateway.proxy import ModelUse, Proxy
from pytest_nlsense.gateway.server_http import MAX_BODY
from pytest_nlsense.result import Usage
from pytest_nlsense.runtime.llm import ModelError, get_model

# The SDK warns of the completions route, which agents still use.
pytestmark = pytest.mark.filterwarnings("ignore:deprecated:DeprecationWarning")


@pytest.fixture
def line(stack):
    """Opens a connection to a proxy, as the sandbox does."""

    def line(proxy):
        near, far = socket.socketpair()
        near.settimeout(30)
        proxy.serve(far)
        stack.callback(proxy.close)
        return stack.enter_context(near)

    return line


def request(proxy, body, path="/v1/chat/completions"):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    head = f"POST {path} HTTP/1.1\r\nAuthorization: Bearer {proxy.token}\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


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
    assert proxy.close() == ModelUse(Usage(6, 1, 21, 9))


def test_a_stream_adds_up_to_the_stored_reply(serve, open_gateway, open_proxy):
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


def test_the_sdk_and_query_ask_alike(serve, open_gateway, open_proxy):
    server = serve()
    open_proxy(open_gateway(server.url))
    get_model().query("é")
    with openai.OpenAI() as client:
        client.chat.completions.create(model="x", messages=user("é"), temperature=0.0, stop=None)
    assert len(server.requests) == 1


def test_a_400_is_the_agents_to_handle(serve, open_gateway, open_proxy):
    proxy = open_proxy(open_gateway(serve([Response({"detail": "Too long."}, 400)]).url))
    with openai.OpenAI() as client, pytest.raises(openai.BadRequestError, match="Too long"):
        client.chat.completions.create(model="x", messages=user("q"))
    assert not proxy.should_stop
    assert proxy.close() == ModelUse(Usage(calls=1, refused=1))


@pytest.mark.parametrize("fate", ["fault", "unconfigured", "over_limit"])
def test_a_sealed_fate_outlives_the_agents_handling(serve, open_gateway, open_proxy, fate):
    server = serve([error(401) if fate == "fault" else "ok"])
    endpoint = None if fate == "unconfigured" else open_gateway(server.url)
    proxy = open_proxy(endpoint, max_calls=2)
    with pytest.raises(ModelError, match="HTTP 503"):
        for text in "abc":
            get_model().query(text)
    assert proxy.should_stop
    use = proxy.close()
    assert [name for name in ("fault", "unconfigured", "over_limit") if getattr(use, name)] == [
        fate
    ]
    assert len(server.requests) == {"fault": 1, "unconfigured": 0, "over_limit": 2}[fate]


def test_waiting_is_timed_and_closing_drops_queued_calls(serve, open_gateway, line, stack):
    go = threading.Event()
    stack.callback(go.set)
    server = serve(lambda _: go.wait() and "ok")
    gateway = open_gateway(server.url, concurrency=1)
    proxy = Proxy(gateway, repeat=0, max_calls=9)
    first, second = line(proxy), line(proxy)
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
    assert line(proxy).recv(1) == b""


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
        (lambda proxy: request(proxy, b" " * (MAX_BODY + 1)), 413),
        (lambda proxy: b"POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n", 400),
        (lambda proxy: b"POST / HTTP/1.1\r\n" + b"A: b\r\n" * 3000, 431),
        (lambda proxy: b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nffffffff\r\n", 413),
        (lambda proxy: b"hello\r\n\r\n", 400),
    ],
)
def test_a_bad_request_is_answered_and_costs_no_call(serve, open_gateway, line, make, status):
    server = serve()
    proxy = Proxy(open_gateway(server.url), repeat=0, max_calls=9)
    found, body = exchange(line(proxy), make(proxy))
    assert (found, bool(body["error"]["message"])) == (status, True)
    assert (proxy.close(), server.requests) == (ModelUse(), [])


def test_a_body_may_come_in_chunks(serve, open_gateway, line):
    proxy = Proxy(open_gateway(serve(echo).url), repeat=0, max_calls=9)
    body = json.dumps({"messages": user("in chunks")}).encode()
    chunks = b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in (body[:9], body[9:], b""))
    head = request(proxy, b"").replace(b"Content-Length: 0", b"Transfer-Encoding: chunked")
    connection = line(proxy)
    for _ in range(2):
        assert (
            exchange(connection, head + chunks)[1]["choices"][0]["message"]["content"]
            == "in chunks"
        )


def test_connections_are_bounded(line, monkeypatch):
    monkeypatch.setattr(proxy_server, "MAX_CONNECTIONS", 2)
    proxy = Proxy(None, repeat=0, max_calls=9)
    connections = [line(proxy) for _ in range(3)]
    assert exchange(connections[2])[0] == 429
    assert exchange(connections[0], request(proxy, {}))[0] == 400


def test_bodies_wait_their_turn_for_memory(serve, open_gateway, open_proxy, monkeypatch):
    monkeypatch.setattr(proxy_server, "MAX_HELD", 250_000)
    server = serve(delay=0.02)
    open_proxy(open_gateway(server.url))
    assert get_model().query_many([letter * 100_000 for letter in "abcdefgh"]) == ["ok"] * 8
    assert server.most_in_flight <= 2
