import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest
from model_server import DROP, Response, completion, error, user

from pytest_nlsense.gateway.endpoint import Call, ModelFault, ModelRefusal
from pytest_nlsense.gateway.probe import PROMPT as PROBE

KEY = "sk-test-0123456789/abcdef"
TRUNCATED = Response(b'{"choices": [', headers={"Content-Length": 99, "Connection": "close"})
TRANSIENT = {
    "408": error(408),
    "429": error(429),
    "500": error(500),
    "502 page": Response(b"<html><h1>Bad Gateway</h1></html>", 502),
    "503": error(503),
    "529": error(529),
    "dropped": DROP,
    "truncated": TRUNCATED,
    "empty body": Response(b""),
    "no choices": Response({"choices": []}),
    "error in a 200": Response({"error": {"code": 502, "message": "Provider returned error"}}),
    "failed generation": completion("", finish_reason="error"),
    "truncated stream": Response(b'data: {"choices": [{"delta": {"content": "o"}}]}\n\n'),
}


@pytest.mark.parametrize("fault", TRANSIENT.values(), ids=TRANSIENT)
def test_a_transient_fault_is_retried(serve, open_gateway, fault):
    server = serve([fault, fault, "ok"])
    assert open_gateway(server.url).chat(user("q")).text == "ok"
    assert len(server.requests) == 3


@pytest.mark.parametrize("fault", TRANSIENT.values(), ids=TRANSIENT)
def test_retries_are_limited_and_later_requests_fail_unsent(serve, open_gateway, fault):
    server = serve([fault])
    gateway = open_gateway(server.url, generation_config={"retry_interval": 0})
    attempts = 11 if fault is TRANSIENT["429"] else 6
    with pytest.raises(ModelFault, match=f"after {attempts} attempts") as first:
        gateway.chat(user("one"))
    with pytest.raises(ModelFault) as second:
        gateway.chat(user("two"))
    assert str(first.value) == str(second.value)
    assert set(server.prompts) == {"one", PROBE}


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (error(401), "Check the API key"),
        (error(402), "credit"),
        (error(403), "may use this model"),
        (error(404, "The model `m` does not exist"), "model's name"),
        (error(429, type="insufficient_quota"), "credit"),
        (error(429, headers={"Retry-After": 3600}), "wait of 3,600 s"),
        (Response([{"error": {"message": "API key not valid."}}], 400), "Check the API key"),
        (Response({"detail": "Server is pinned to 'a'; requested 'm'."}, 400), "model's name"),
        (error(400, "Model Not Exist"), "model's name"),
        (Response(b"", 308, {"Location": "https://example.com/v1"}), "https://example.com/v1"),
    ],
)
def test_a_fatal_error_is_not_retried(serve, open_gateway, fault, advice):
    server = serve([fault])
    with pytest.raises(ModelFault, match=advice):
        open_gateway(server.url, api_key=KEY).chat(user("q"))
    assert server.prompts in (["q"], ["q", PROBE])


def test_backoff_doubles(serve, open_gateway):
    server = serve([error(500)] * 3 + ["ok"])
    open_gateway(server.url, generation_config={"retry_interval": 0.03}).chat(user("q"))
    times = [request.at for request in server.requests]
    assert all(times[n + 1] - times[n] >= 0.8 * 0.03 * 2**n for n in range(3))


@pytest.mark.parametrize(
    "header",
    [
        lambda: {"Retry-After": "0.3"},
        lambda: {"retry-after-ms": "300"},
        lambda: {"Retry-After": formatdate(time.time() + 1.4, usegmt=True)},
    ],
    ids=["seconds", "milliseconds", "date"],
)
def test_retry_after_is_waited_for(serve, open_gateway, header):
    server = serve([lambda _: error(429, headers=header()), "ok"])
    assert open_gateway(server.url).chat(user("q")).text == "ok"
    assert server.requests[1].at - server.requests[0].at >= 0.3


def test_a_rate_limit_is_retried_longer_while_other_requests_succeed(serve, open_gateway):
    def script(request):
        if request.prompt == "unlucky" and server.prompts.count("unlucky") <= 4:
            gateway.chat(user(f"other {len(server.requests)}"))
            return error(429)
        return "ok"

    server = serve(script)
    gateway = open_gateway(server.url, generation_config={"retries": 1})
    assert gateway.chat(user("unlucky")).text == "ok"


def test_a_timeout_is_retried_twice(serve, open_gateway, stack):
    over = threading.Event()
    stack.callback(over.set)
    hang = lambda _: over.wait() and DROP  # noqa: E731
    slow, hung = serve([hang, "ok"]), serve(hang)
    assert open_gateway(slow.url, generation_config={"timeout": 1}).chat(user("q")).text == "ok"
    with pytest.raises(ModelFault, match=r"no reply within 0\.05 s, after 3 attempts"):
        open_gateway(hung.url, generation_config={"timeout": 0.05}).chat(user("q"))


def test_a_dead_endpoint_gives_every_caller_one_message(open_gateway, dead_url):
    gateway = open_gateway(dead_url)
    calls = [Call("chat/completions", {"messages": user(str(n))}) for n in range(1000)]
    (fault,) = {future.result().fault for future in [gateway.submit(call) for call in calls]}
    assert f"{dead_url} failed: no connection" in fault
    assert "after 3 attempts" in fault


def test_an_idle_connection_that_was_closed_is_not_a_fault(serve, open_gateway):
    server = serve()
    gateway = open_gateway(server.url, generation_config={"retries": 0})
    gateway.chat(user("one"))
    gateway.chat(user("two"))
    assert server.connections == 1
    server.close_connections()
    assert gateway.chat(user("three")).text == "ok"


@pytest.mark.parametrize("status", [400, 413, 422])
def test_a_refusal_is_not_stored_and_later_requests_are_sent(serve, open_gateway, status):
    server = serve([error(status, "This model's maximum context length is 8 tokens."), "ok"])
    gateway = open_gateway(server.url)
    with pytest.raises(ModelRefusal, match="maximum context length"):
        gateway.chat(user("q"))
    assert gateway.chat(user("q")).text == "ok"


def test_a_missing_route_does_not_affect_other_routes(serve, open_gateway):
    gateway = open_gateway(serve([error(404), error(404), "ok"]).url)
    assert "(embeddings)" in gateway.submit(Call("embeddings", {"input": "x"})).result().fault
    assert gateway.chat(user("q")).text == "ok"


@pytest.mark.parametrize(("part", "kind"), [("image_url", "image"), ("input_audio", "audio")])
@pytest.mark.parametrize("status", [404, 500])  # llama.cpp gives a 500
def test_a_model_that_fails_on_media_still_answers_text(serve, open_gateway, status, part, kind):
    server = serve([error(status, f"{kind} input is not supported")] * 2 + ["ok"])
    gateway = open_gateway(server.url, generation_config={"retries": 0})
    for number in range(2):
        with pytest.raises(ModelFault, match=f"chat/completions with {kind}"):
            gateway.chat(user([{"type": part, part: {"data": number}}]))
    assert gateway.chat(user("q")).text == "ok"
    assert server.prompts == ["", PROBE, "q"]


def test_a_fault_is_not_stored_and_stored_replies_still_work(serve, open_gateway, tmp_path):
    server = serve(["kept", error(401), "fixed"])
    with open_gateway(server.url, store_dir=tmp_path) as gateway:
        gateway.chat(user("one"))
        with pytest.raises(ModelFault, match="No API key was given"):
            gateway.chat(user("two"))
        assert gateway.chat(user("one")).text == "kept"
    resumed = open_gateway(server.url, store_dir=tmp_path, resume=True)
    assert resumed.chat(user("two")).text == "fixed"


@pytest.mark.parametrize("key", [KEY, "abc"])
@pytest.mark.parametrize("status", [400, 401, 500])
def test_a_key_that_the_endpoint_quotes_is_hidden(serve, open_gateway, key, status):
    gateway = open_gateway(serve([error(status, f"Got {key} or sk-te*****cdef.")]).url, api_key=key)
    with pytest.raises((ModelFault, ModelRefusal), match=r"Got \[hidden\] or \[hidden\]\."):
        gateway.chat(user("q"))


def test_an_answer_hides_a_real_key_but_not_a_placeholder(serve, open_gateway):
    server = serve(lambda request: request.headers["authorization"])
    assert open_gateway(server.url, api_key=KEY).chat(user("q")).text == "Bearer [hidden]"
    assert open_gateway(server.url, api_key="EMPTY").chat(user("q")).text == "Bearer EMPTY"


def test_credentials_in_the_url_are_sent_and_never_shown(serve, open_gateway):
    server = serve(lambda request: error(403, f"{request.path} {request.headers}"))
    url = server.url.replace("//", "//me:pa%40ss-word@") + "?key=query-secret&api-version=1"
    with pytest.raises(ModelFault) as raised:
        open_gateway(url).chat(user("q"))
    request = server.requests[0]
    assert request.path == "/v1/chat/completions?key=query-secret&api-version=1"
    assert request.headers["authorization"] == "Basic bWU6cGFAc3Mtd29yZA=="
    for secret in ("ss-word", "query-secret", "bWU6cGFA"):
        assert secret not in str(raised.value)


def test_closing_ends_a_request_in_flight(serve, open_gateway, stack):
    arrived, over = threading.Event(), threading.Event()
    stack.callback(over.set)
    gateway = open_gateway(serve(lambda _: arrived.set() or (over.wait() and DROP)).url)
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(gateway.chat, user("q"))
        arrived.wait()
        gateway.close()
        with pytest.raises(ModelFault, match="closed"):
            asking.result(30)
