"""The gateway handles the differences between real endpoints."""

import json

import pytest
from model_server import Response, completion, error, user

from pytest_nlsense.gateway.endpoint import Call, ModelFault, ModelRefusal
from pytest_nlsense.result import Usage


@pytest.mark.parametrize("prefix", ["/v1", "", "/openai/v1", "/api/paas/v4"])
@pytest.mark.parametrize("ending", ["", "/", "/chat/completions", "/chat/completions/"])
@pytest.mark.parametrize("with_v1", [True, False])
def test_every_form_of_the_url_finds_the_api(serve, open_gateway, prefix, ending, with_v1):
    server = serve(prefix=prefix)
    gateway = open_gateway((server.url if with_v1 else server.url.removesuffix("/v1")) + ending)
    assert gateway.chat(user("one")).text == "ok"
    searched = len(server.requests)
    assert gateway.submit(Call("embeddings", {"input": "x"})).result().fault is None
    assert [request.path for request in server.requests[searched:]] == [f"{prefix}/embeddings"]


def test_a_web_page_in_place_of_the_api_is_a_fault(serve, open_gateway):
    server = serve([Response(b"<html><title>Sign in</title></html>")])
    with pytest.raises(ModelFault, match=r"not an answer: Sign in.*Check the API URL"):
        open_gateway(server.url).chat(user("q"))


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        (completion(None), ""),
        (completion(None, reasoning_content="Hm."), ""),
        (completion([{"type": "text", "text": "a"}, {"type": "text", "text": "b"}]), "ab"),
        (completion([{"type": "thinking", "thinking": []}, {"type": "text", "text": "b"}]), "b"),
        (completion("<think>Hm.</think>\n\nb"), "b"),
        (completion("half a pair: \ud83d"), "half a pair: ?"),
        (Response(b'\n\n{"choices": [{"message": {"content": "a\xe2"}}]}'), "a\ufffd"),
        (Response(b'{"choices": [{"message": {"content": "a"}, "logprobs": -Infinity}]}'), "a"),
    ],
)
def test_content_of_any_shape_is_text(serve, open_gateway, reply, text):
    assert open_gateway(serve([reply]).url).chat(user("q")).text == text


@pytest.mark.parametrize(
    ("usage", "counted"),
    [
        (None, Usage(1, 0, 0, 0, unknown=1, truncated=1)),
        (
            {"prompt_tokens": None, "completion_tokens": 2},
            Usage(1, 0, 0, 2, unknown=1, truncated=1),
        ),
        ({"input_tokens": 5, "output_tokens": 2}, Usage(1, 0, 5, 2, truncated=1)),
    ],
)
def test_usage_may_be_missing(serve, open_gateway, usage, counted):
    answer = open_gateway(serve([completion("a", "length", usage)]).url).chat(user("q"))
    assert (answer.usage, answer.finish_reason) == (counted, "length")


def test_an_unsupported_parameter_is_replaced_and_remembered(serve, open_gateway):
    def reasoning_model(request):
        if "max_tokens" in request.body:
            return error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.")
        if "temperature" in request.body:
            return error(400, "'temperature' does not support 0 with this model.")
        return "ok"

    server = serve(reasoning_model)
    gateway = open_gateway(server.url)
    for text in ("one", "two"):
        assert gateway.chat(user(text), temperature=0, max_tokens=9).text == "ok"
    assert server.prompts == ["one", "one", "one", "two"]
    assert server.requests[-1].body == {
        "model": "m",
        "messages": user("two"),
        "max_completion_tokens": 9,
    }


@pytest.mark.parametrize("message", ["max_tokens is too large: 99.", "temperature must be below 2"])
def test_a_bad_value_is_not_mistaken_for_an_unsupported_parameter(serve, open_gateway, message):
    server = serve([error(400, message), "ok"])
    with pytest.raises(ModelRefusal, match=message):
        open_gateway(server.url).chat(user("q"), temperature=9, max_tokens=99)


def test_the_generation_config_overrides_the_request(serve, open_gateway):
    server = serve()
    config = {"temperature": None, "max_tokens": 5, "top_p": 0.5}
    gateway = open_gateway(server.url, generation_config=config)
    gateway.chat(user("q"), temperature=0, max_completion_tokens=9, seed=1)
    gateway.submit(Call("embeddings", {"input": "x"})).result()
    chat, embedding = (request.body for request in server.requests)
    assert chat == {"model": "m", "messages": user("q"), "max_tokens": 5, "top_p": 0.5, "seed": 1}
    assert embedding == {"model": "m", "input": "x"}


def test_evalscopes_names_are_translated_or_left_out(serve, open_gateway):
    server = serve()
    config = {"stop_seqs": ["."], "do_sample": False, "batch_size": 4, "reasoning_history": "none"}
    config["response_schema"] = {"name": "n", "json_schema": {"type": "object"}}
    open_gateway(server.url, generation_config=config).chat(user("q"))
    open_gateway(server.url, generation_config={"extra_body": {"do_sample": 1}}).chat(user("q"))
    translated, forced = (request.body for request in server.requests)
    schema = {"type": "json_schema", "json_schema": {"name": "n", "schema": {"type": "object"}}}
    plain = {"model": "m", "messages": user("q")}
    assert translated == plain | {"stop": ["."], "response_format": schema}
    assert forced == plain | {"do_sample": 1}


ROWS = '{"at": "2026-01-05T08:00:00", "bpm": 72}\n' * 300
PROSE = "The quick brown fox jumps over the lazy dog. " * 900


@pytest.mark.parametrize(
    ("prompt", "counted", "truncated"),
    [
        (ROWS, 4096, 1),
        (ROWS, len(ROWS) // 4, 0),
        (PROSE, 2050, 1),
        (PROSE, 3000, 1),
        (PROSE, 9000, 0),
        (PROSE, 0, 0),
        (" " * 50_000 + "Hello.", 500, 0),
        ([{"type": "text", "text": PROSE}], 4095, 1),
        ([{"type": "image_url", "image_url": {"url": PROSE}}], 100, 0),
    ],
    ids=range(9),
)
def test_a_truncated_prompt_is_counted(serve, open_gateway, prompt, counted, truncated):
    gateway = open_gateway(serve([completion("a", usage={"prompt_tokens": counted})]).url)
    fresh, stored = (gateway.chat(user(prompt)).usage for _ in range(2))
    assert fresh.truncated_prompts == stored.truncated_prompts == truncated


def test_a_streamed_reply_is_joined(serve, open_gateway):
    function = {"name": "ring", "arguments": '{"a"'}
    deltas = [
        {"role": "assistant", "content": "He"},
        {"role": "assistant", "content": "llo"},
        {"tool_calls": [{"index": 0, "id": "c1", "type": "function", "function": function}]},
        {"tool_calls": [{"index": 0, "id": "", "function": {"arguments": ": 1}"}}]},
    ]
    events = [{"choices": [{"index": 0, "delta": delta}], "usage": None} for delta in deltas]
    events.append({"choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls"}]})
    events.append({"choices": [], "usage": {"prompt_tokens": 4, "completion_tokens": 2}})
    body = ": waiting\r\n\r\n" + "".join(f"data: {json.dumps(event)}\r\n\r\n" for event in events)
    server = serve([Response(body.encode(), headers={"Content-Type": "text/event-stream"})])
    gateway = open_gateway(server.url, generation_config={"stream": True})
    reply = gateway.submit(Call("chat/completions", {"messages": user("q")})).result()
    tool_call = {"id": "c1", "type": "function", "function": function | {"arguments": '{"a": 1}'}}
    message = {"role": "assistant", "content": "Hello", "tool_calls": [tool_call]}
    assert json.loads(reply.body)["choices"] == [
        {"index": 0, "message": message, "finish_reason": "tool_calls"}
    ]
    assert (reply.prompt_tokens, reply.completion_tokens) == (4, 2)
    assert server.requests[0].body["stream_options"] == {"include_usage": True}
