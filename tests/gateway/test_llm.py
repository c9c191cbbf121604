import base64
import io
import threading

import pytest
from model_server import completion, echo, error, user
from PIL import Image

from pytest_nlsense.runtime.buffer import Buffer
from pytest_nlsense.runtime.llm import ModelError, get_model, make_prompt, without_reasoning


@pytest.fixture
def model_of(serve, open_gateway, open_proxy):
    def model_of(script, **settings):
        server = serve(script)
        open_proxy(open_gateway(server.url, **settings))
        return get_model(), server

    return model_of


@pytest.mark.parametrize("kinds", ["text", "IMAGE", ["Text", "audio"]])
def test_a_model_needs_no_endpoint_until_it_is_queried(kinds):
    model = get_model(kinds)
    assert model.query_many([]) == []
    with pytest.raises(ModelError, match="OPENAI_BASE_URL"):
        model.query("q")


def test_misuse_gives_a_clear_error():
    with pytest.raises(ValueError, match="not 'gpt-4o'"):
        get_model("gpt-4o")
    with pytest.raises(TypeError, match="use query"):
        get_model().query_many("one prompt")


def test_a_prompt_has_a_part_for_each_argument():
    buffer = Buffer()
    buffer.append("held")
    system, message = make_prompt("a", {"k": 1}, ["b", 2], buffer, "no.wav", system_prompt="Be.")
    assert system == {"role": "system", "content": "Be."}
    texts = ["a", "{'k': 1}", "b", "2", "held", "no.wav"]
    assert message == user([{"type": "text", "text": text} for text in texts])[0]


def test_text_is_sent_as_one_string_at_temperature_zero(model_of):
    model, server = model_of([completion(None), "<think>Hm.</think> Yes. "])
    assert model.query(" as it is \n") == ""
    assert model.query(make_prompt("a", "b")) == "Yes."
    assert [request.body for request in server.requests] == [
        {"model": "m", "temperature": 0, "messages": user(text)}
        for text in (" as it is \n", "a\nb")
    ]


@pytest.mark.parametrize(
    ("mode", "size", "kind"),
    [("P", (8, 6), "png"), ("CMYK", (8, 6), "png"), ("RGBA", (1500, 900), "jpeg")],
)
def test_an_image_is_sent_as_a_data_url(model_of, mode, size, kind):
    model, server = model_of("ok")
    model.query(make_prompt("What is it?", Image.new("RGB", size, "red").convert(mode)))
    _, part = server.requests[0].body["messages"][0]["content"]
    head, data = part["image_url"]["url"].split(",")
    sent = Image.open(io.BytesIO(base64.b64decode(data)))
    assert (head, sent.size) == (f"data:image/{kind};base64", size)
    assert sent.getpixel((1, 1)) == pytest.approx((255, 0, 0), abs=2)


def test_an_audio_path_becomes_its_transcript(model_of, tmp_path):
    model, server = model_of([" Lights on.", echo])
    (path := tmp_path / "clip.WAV").write_bytes(b"RIFF\x00\xff")
    assert model.query(make_prompt("They said:", str(path))) == "They said:\nLights on."
    assert server.requests[0].body == {"model": "m", "file": b"RIFF\x00\xff"}


def test_query_many_fills_the_runs_concurrency_and_keeps_order(model_of):
    together = threading.Barrier(20, timeout=30)
    model, server = model_of(lambda request: (together.wait(), request.prompt)[1], concurrency=20)
    prompts = [str(number) for number in range(60)]
    assert model.query_many(iter(prompts)) == prompts
    assert server.max_in_flight == 20


def test_a_refusal_is_raised_or_returned(model_of):
    model, _ = model_of(lambda request: error(400, "Filtered.") if request.prompt == "b" else "ok")
    with pytest.raises(ModelError, match="HTTP 400: Filtered"):
        model.query_many(["a", "b", "c"])
    first, refusal, last = model.query_many(["a", "b", "c"], return_exceptions=True)
    assert (first, refusal.status, last) == ("ok", 400, "ok")


@pytest.mark.parametrize(
    ("reply", "left"),
    [
        (" plain <b> ", " plain <b> "),
        ("<think>a\nb</think>\nanswer", "answer"),
        ("<THINKING>a</THINKING>one <think>b</think>two", "one two"),
        ("<think>cut short", ""),
        ("opened by the template</think>answer", "answer"),
        ("is it ```a```?</think>\nanswer", "answer"),
        ("<think>```python\nx</think>answer", "answer"),
        ("```\nsub(r'(?s)<think>.*</think>', '')\n```", None),
        ("x = reply.split('</think>')[-1]", None),
    ],
)
def test_reasoning_is_removed_and_code_is_kept(reply, left):
    assert without_reasoning(reply) == (reply if left is None else left)
