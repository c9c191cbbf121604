"""The gateway against real models. Run with -s to see what was measured."""

import json
import time
from pathlib import Path

import pytest

from pytest_nlsense import NlsenseError, TaskConfig, run_agent, run_task
from pytest_nlsense.data.source import SourceRequest
from pytest_nlsense.errors import DataUnavailable
from pytest_nlsense.evaluation.piqa import PiqaSource
from pytest_nlsense.result import CaseResult

HERE = Path(__file__).parent
SDK_AGENT = """
import openai
from langchain_openai import ChatOpenAI

def process_data(input_streams):
    client, question = openai.OpenAI(), "What is the capital of France?"
    asked = dict(model="any", temperature=0, max_tokens=12)
    chunks = client.chat.completions.create(
        messages=[{"role": "user", "content": question}], stream=True, **asked
    )
    print("".join(chunk.choices[0].delta.content or "" for chunk in chunks))
    print(ChatOpenAI(**asked).invoke(question).content)
    with open(input_streams["clips"][0]["clip"], "rb") as clip:
        print(client.audio.transcriptions.create(model="any", file=clip, response_format="text"))
    return {}
"""


@pytest.fixture(scope="session")
def piqa():
    """Skip unless PIQA is already on this machine: no test downloads it."""
    try:
        PiqaSource().read(SourceRequest({}, HERE, HERE, download=False))
    except DataUnavailable as error:
        pytest.skip(str(error))


def run(server, task, **agent) -> CaseResult:
    models = [server.text, f"image={server.image}", f"audio={server.audio}"]
    result = run_agent(task, **agent, pack=HERE / "pack", model=models, api_url=server.url)
    print(f"\n{task}: score {result.score} in {result.seconds:.0f} s, {result.usage}")
    print(result.stdout, end="")
    return result


def test_fifty_piqa_questions(piqa, real_server, tmp_path):
    config = TaskConfig(
        model=real_server.text,
        api_url=real_server.url,
        datasets=["piqa"],
        limit=50,
        generation_config={"max_tokens": 16},
        work_dir=tmp_path / "report",
        cache=tmp_path / "cache.sqlite",
    )
    started = time.monotonic()
    found = run_task(config)
    print(f"\n{found} in {time.monotonic() - started:.0f} s")
    lines = (tmp_path / "report/questions.jsonl").read_bytes().splitlines()
    records = [json.loads(line) for line in lines]
    assert [record["id"] for record in records if record["reply"]] == list(range(50))
    assert sum(record["correct"] for record in records) == found["piqa"]["correct"]
    assert found["piqa"]["unparsed"] < found["piqa"]["total"] == 50
    config.api_url = None
    assert run_task(config) == found


@pytest.mark.parametrize("task", ["spoken_room", "shop_sign"])
def test_an_agent_uses_audio_or_images(real_server, task):
    result = run(real_server, task, path=HERE / "agents" / f"{task}.py")
    assert result.status == "passed", result.message


def test_the_openai_package_and_langchain(real_server):
    result = run(real_server, "spoken_room", code=SDK_AGENT)
    assert result.status == "mismatch", result.message  # it ran cleanly, and emits nothing
    assert result.stdout.count("Paris") >= 2
    assert "kitchen" in result.stdout.lower()


def test_a_streamed_reply_is_the_same(piqa, real_server, tmp_path):
    def replies(name, **config):
        asked = {"model": real_server.text, "api_url": real_server.url, "datasets": ["piqa"]}
        run_task(asked | {"limit": 2, "generation_config": config, "work_dir": tmp_path / name})
        return (tmp_path / name / "questions.jsonl").read_text("utf-8")

    assert replies("whole", max_tokens=8) == replies("streamed", max_tokens=8, stream=True)


def test_a_setting_that_the_server_rejects_gives_no_score(piqa, real_server):
    asked = {"model": real_server.text, "api_url": real_server.url, "datasets": ["piqa"]}
    with pytest.raises(NlsenseError, match=r"HTTP 422.*no_such_setting"):
        run_task(asked | {"limit": 2, "generation_config": {"no_such_setting": 1}})
