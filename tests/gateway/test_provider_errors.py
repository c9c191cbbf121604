"""The shapes in which real providers fail, and whose fault each one is.

The statuses, fields and codes follow each provider's documentation or public bug reports. The
messages are model-written, and the gateway must not depend on their wording.
"""

import json
import sqlite3
from contextlib import closing

import pytest
from model_server import Response, completion, echo, error, user

from pytest_nlsense.gateway.endpoint import Call, ModelFault, ModelRefusal
from pytest_nlsense.gateway.parse_response import ApiError
from pytest_nlsense.gateway.probe import PROMPT as PROBE
from pytest_nlsense.gateway.retry import Retries, requested_wait
from pytest_nlsense.gateway.settings import ModelSettings
from pytest_nlsense.gateway.transport import ApiResponse


def anthropic(status, kind, message):
    return Response({"type": "error", "error": {"type": kind, "message": message}}, status)


def gemini(status, name, message, *details):
    body = {"code": status, "message": message, "status": name, "details": details}
    return Response([{"error": body}], status)


def openrouter(code, message, status=None, **metadata):
    body = {"code": code, "message": message, "metadata": metadata}
    return Response({"error": body}, status or code)


def azure(status, code, message, **more):
    return Response({"error": {"code": code, "message": message} | more}, status)


def vllm(status, kind, message):
    return Response({"object": "error", "message": message, "type": kind, "code": status}, status)


def ollama(status, message):
    return Response({"error": message}, status)


def llama_cpp(code, kind, message, status=None):
    return Response({"error": {"code": code, "message": message, "type": kind}}, status or code)


def choice(**fields):
    return Response({"choices": [{"index": 0} | fields]})


def stream(*events):
    return Response("".join(f"data: {json.dumps(event)}\n\n" for event in events).encode())


RETRY_INFO = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.01s"}
# ACCOUNT: every request gets this. REQUEST: only one does. PASSING: it stops after a while.
ACCOUNT, REQUEST, PASSING = "account", "request", "passing"
SHAPES = {
    "OpenAI, key": (ACCOUNT, error(401, "Bad key.", code="invalid_api_key")),
    "OpenAI, region": (ACCOUNT, error(403, "Not here.", code="unsupported_country_region")),
    "OpenAI, model": (ACCOUNT, error(404, "No such model.", code="model_not_found")),
    "OpenAI, credit": (
        ACCOUNT,
        error(429, "Spent.", type="insufficient_quota", code="credit_balance_exhausted"),
    ),
    "OpenAI, context": (REQUEST, error(400, "Too long.", code="context_length_exceeded")),
    "OpenAI, rate": (PASSING, error(429, "Try again in 6ms.", code="rate_limit_exceeded")),
    "OpenAI, overload": (PASSING, error(503, "Busy.", code="server_is_overloaded")),
    "Anthropic, credit": (
        ACCOUNT,
        anthropic(400, "invalid_request_error", "Your credit balance is too low."),
    ),
    "Anthropic, spend limit": (ACCOUNT, anthropic(400, "invalid_request_error", "Limit reached.")),
    "Anthropic, billing": (ACCOUNT, anthropic(402, "billing_error", "Card declined.")),
    "Anthropic, size": (REQUEST, anthropic(413, "request_too_large", "Over 32 MB.")),
    "Anthropic, conflict": (PASSING, anthropic(409, "conflict_error", "Changed meanwhile.")),
    "Anthropic, overload": (PASSING, anthropic(529, "overloaded_error", "Overloaded")),
    "Gemini, key": (ACCOUNT, gemini(400, "INVALID_ARGUMENT", "Please pass a valid API key")),
    "Gemini, region": (ACCOUNT, gemini(400, "FAILED_PRECONDITION", "No free tier here.")),
    "Gemini, argument": (REQUEST, gemini(400, "INVALID_ARGUMENT", "Unknown field.")),
    "Gemini, filter": (REQUEST, choice(finish_reason="content_filter: PROHIBITED_CONTENT")),
    "Gemini, rate": (PASSING, gemini(429, "RESOURCE_EXHAUSTED", "Quota.", {}, RETRY_INFO)),
    "OpenRouter, credit": (ACCOUNT, openrouter(402, "No credits.")),
    "OpenRouter, key limit": (ACCOUNT, openrouter(403, "This key is over its limit.")),
    "OpenRouter, moderation": (REQUEST, openrouter(403, "Flagged.", reasons=["violence"])),
    "OpenRouter, moderation in a 200": (REQUEST, openrouter(403, "Flagged.", 200, reasons=["x"])),
    "OpenRouter, tools": (REQUEST, openrouter(404, "No endpoints found that support tool use.")),
    "OpenRouter, provider in a 200": (PASSING, openrouter(502, "The provider failed.", 200)),
    "OpenRouter, error in a choice": (
        PASSING,
        choice(message={"content": "ha"}, error={"code": 502, "message": "Disconnected."}),
    ),
    "Azure, deployment": (ACCOUNT, azure(404, "DeploymentNotFound", "No such deployment.")),
    "Azure, network": (ACCOUNT, azure(403, "403", "Denied by the firewall rules.")),
    "Azure, prompt filter": (
        REQUEST,
        azure(400, "content_filter", "No.", innererror={"code": "ResponsibleAIPolicyViolation"}),
    ),
    "Azure, reply filter": (REQUEST, completion(None, "content_filter")),
    "Azure, rate": (PASSING, azure(429, "429", "Please retry after 0 seconds.")),
    "DeepSeek, credit": (ACCOUNT, error(402, "Insufficient Balance")),
    "DeepSeek, model": (ACCOUNT, error(400, "Model Not Exist")),
    "DeepSeek, parameter": (REQUEST, error(422, "Bad value.")),
    "DeepSeek, resources": (PASSING, completion("ha", "insufficient_system_resource")),
    "DeepSeek, aborted": (PASSING, completion("ha", "aborted")),
    "vLLM, model": (ACCOUNT, vllm(404, "NotFoundError", "No such model.")),
    "vLLM, chat template": (ACCOUNT, vllm(400, "BadRequestError", "It has no chat template.")),
    "vLLM, context": (REQUEST, vllm(400, "BadRequestError", "Too long.")),
    "vLLM, abort": (PASSING, completion("ha", "abort")),
    "vLLM, abort in a stream": (
        PASSING,
        stream({"choices": [{"delta": {"content": "ha"}, "finish_reason": "abort"}]}),
    ),
    "Ollama, model": (ACCOUNT, ollama(404, "model 'm' not found")),
    "Ollama, tools": (REQUEST, ollama(400, "m does not support tools")),
    "Ollama, runner": (PASSING, ollama(500, "the runner stopped")),
    "llama.cpp, key": (ACCOUNT, llama_cpp(401, "authentication_error", "Invalid API Key")),
    "llama.cpp, context": (REQUEST, llama_cpp(400, "exceed_context_size_error", "Too long.")),
    "llama.cpp, context in a 200": (
        REQUEST,
        llama_cpp(400, "exceed_context_size_error", "Too long.", 200),
    ),
    "llama.cpp, loading": (PASSING, llama_cpp(503, "unavailable_error", "Loading model")),
    "any, in another language": (ACCOUNT, error(400, "账户余额不足")),
    "any, quoting the prompt": (REQUEST, error(400, "Cannot parse 'invalid api key'.")),
    "any, a firewall's page": (REQUEST, Response(b"<html>Blocked</html>", 403)),
    "any, cancelled": (PASSING, completion("ha", "CANCELLED")),
    "any, an unknown reason and no content": (PASSING, completion("", "gremlins")),
}


def shapes(kind):
    found = {name: response for name, (whose, response) in SHAPES.items() if whose == kind}
    return pytest.mark.parametrize("response", found.values(), ids=found)


@shapes(ACCOUNT)
def test_the_accounts_fault_ends_all_requests_and_is_not_stored(
    serve, open_gateway, tmp_path, response
):
    server = serve(["paid for", response])
    with open_gateway(server.url, store_dir=tmp_path) as gateway:
        gateway.chat(user("one"))
        for prompt in ("two", "three"):
            with pytest.raises(ModelFault):
                gateway.chat(user(prompt))
    assert server.prompts in (["one", "two"], ["one", "two", PROBE])
    server.script = echo
    resumed = open_gateway(server.url, store_dir=tmp_path, resume=True)
    assert [resumed.chat(user(text)).text for text in ("one", "two")] == ["paid for", "two"]


@shapes(REQUEST)
def test_a_refusal_concerns_no_other_request(serve, open_gateway, response):
    server = serve(lambda request: response if request.prompt == "bad" else "ok")
    gateway = open_gateway(server.url)
    for _ in range(2):
        with pytest.raises(ModelRefusal):
            gateway.chat(user("bad"))
    assert gateway.chat(user("good")).text == "ok"
    assert server.prompts.count("bad") == 2


@shapes(PASSING)
def test_the_servers_failure_is_retried_and_is_never_a_refusal(serve, open_gateway, response):
    server = serve([response, "ok"])
    gateway = open_gateway(server.url, generation_config={"retries": 1})
    assert gateway.chat(user("one")).text == "ok"
    server.script = lambda request: response if request.prompt == "bad" else "ok"
    with pytest.raises(ModelFault, match="on one request"):
        gateway.chat(user("bad"))
    server.script = "ok"
    assert gateway.chat(user("bad")).text == "ok"


def test_an_earlier_probe_does_not_vouch_for_a_later_failure(serve, open_gateway):
    gateway = open_gateway(serve([error(400), "ok", error(400, "No credit.")]).url)
    with pytest.raises(ModelRefusal):
        gateway.chat(user("too long"))
    with pytest.raises(ModelFault, match=r"No credit.*even a trivial request"):
        gateway.chat(user("fine"))


def test_a_probe_has_the_runs_config_and_nothing_of_the_request(serve, open_gateway):
    server = serve(lambda request: error(400) if {"tools", "typo"} & request.body.keys() else "ok")
    with pytest.raises(ModelRefusal):
        open_gateway(server.url).chat(user("q"), tools=[{}])
    with pytest.raises(ModelFault, match="the generation config"):
        open_gateway(server.url, generation_config={"typo": 1}).chat(user("q"))


def test_a_request_that_the_account_cannot_afford_is_a_fault_of_its_own(serve, open_gateway):
    gateway = open_gateway(serve([openrouter(402, "Ask for fewer tokens."), "ok"]).url)
    with pytest.raises(ModelFault, match="credit"):
        gateway.chat(user("long"))
    assert gateway.chat(user("short")).text == "ok"


@pytest.mark.parametrize(
    "call",
    [
        Call("embeddings", {"input": "x"}),
        Call("completions", {"prompt": "x"}),
        Call("audio/transcriptions", {}),
        Call("chat/completions", {"messages": user([{"type": "image_url"}])}),
        Call("chat/completions", {"messages": user([{"type": "input_audio"}])}),
    ],
    ids=lambda call: f"{call.route}, {call.kind}",
)
def test_every_kind_of_request_has_a_probe_of_its_kind(serve, open_gateway, call):
    server = serve([error(400), "ok"])
    assert open_gateway(server.url).submit(call).result().status == 400
    request, probe = server.requests
    assert (probe.path, Call(call.route, probe.body).kind) == (request.path, call.kind)


@pytest.mark.parametrize(
    ("response", "text", "truncated"),
    [
        (completion("whole", "gremlins"), "whole", 0),
        (completion("whole", "eos_token"), "whole", 0),
        (completion("ha", "content_filter"), "ha", 0),
        (completion("ha", "MAX_TOKENS"), "ha", 1),
        (completion("ha", "model_length"), "ha", 1),
        (choice(finish_reason="length"), "", 1),
    ],
)
def test_other_endings_are_answers(serve, open_gateway, response, text, truncated):
    answer = open_gateway(serve([response]).url).chat(user("q"))
    assert (answer.text, answer.usage.truncated) == (text, truncated)
    assert (answer.finish_reason == "length") == truncated


def test_an_aborted_reply_in_an_old_cache_is_replaced_and_never_served(
    serve, open_gateway, tmp_path
):
    server, cache = serve(echo), tmp_path / "cache.sqlite"
    with open_gateway(server.url, cache=cache) as gateway:
        gateway.chat(user("kept"))
        gateway.chat(user("aborted"))
    with closing(sqlite3.connect(cache)) as database, database:
        body = json.dumps(completion("ab", "abort").body).encode()
        database.execute("UPDATE replies SET body = ? WHERE rowid = 2", (body,))
    with open_gateway(None, cache=cache) as replay:
        assert replay.chat(user("kept")).text == "kept"
        with pytest.raises(ModelFault, match="has no reply"):
            replay.chat(user("aborted"))
    for url in (server.url, None):
        with open_gateway(url, cache=cache) as gateway:
            assert gateway.chat(user("aborted")).text == "aborted"


@pytest.mark.parametrize(
    ("body", "seconds"),
    [
        ('[{"error": {"details": [{}, {"retryDelay": "50s"}]}}]', 50),
        ('{"message": "Please retry in 50.75s.", "retryDelay": "50s"}', 50.75),
        (r'{"metadata": {"raw": "{\"retryDelay\": \"7s\"}"}}', 7),
        ('{"retry_delay": {"seconds": 12}}', 12),
        ('{"retry_after_seconds": 3}', 3),
        ("Try again in 1m20.5s. Need more?", 80.5),
        ("try again in 250ms", 0.25),
        ("Please retry after 6 seconds.", 6),
        ("Try again in 2 minutes", 120),
        ("Try again after 2026-03-01.", 0),
        ("The limit is 50 a minute. Try again later.", 0),
    ],
)
def test_a_wait_is_read_from_the_body(body, seconds):
    assert requested_wait(ApiResponse(429, {}, body.encode())) == seconds


def test_a_wait_in_the_body_is_waited_for(serve, open_gateway):
    server = serve([gemini(429, "RESOURCE_EXHAUSTED", "Quota.", {"retryDelay": "0.3s"}), "ok"])
    assert open_gateway(server.url).chat(user("q")).text == "ok"
    assert server.requests[1].at - server.requests[0].at >= 0.3


@pytest.mark.parametrize("asked", [0, 50, 60])
def test_the_default_retries_outlast_a_limit_per_minute(asked):
    retries, limited = Retries(ModelSettings()), ApiError(429, "")
    assert 61 < sum(iter(lambda: retries.next_wait(limited, asked, reachable=True), None)) <= 240


@pytest.mark.parametrize("concurrency", [1, 2])
def test_less_concurrency_is_advised_only_above_one(serve, open_gateway, concurrency):
    settings = {"concurrency": concurrency, "generation_config": {"retries": 0}}
    with pytest.raises(ModelFault, match="quota") as raised:
        open_gateway(serve([error(429)]).url, **settings).chat(user("q"))
    assert ("concurrency" in str(raised.value)) == (concurrency > 1)
