"""The tasks on spoken digits and on requests: splits, budgets and the scripted model."""

import base64
import json
import math
import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from projects import ROOT

from pytest_nlsense import run_agent
from pytest_nlsense.data.datasets.source import NotDownloaded, PublicSource
from pytest_nlsense.data.source import SourceRequest
from pytest_nlsense.errors import TaskError

sys.path.append(str(ROOT / "tools/perception"))
from budget_controls import CONTROLS, run_control
from scripted_model import budget_tasks, load_model, serve
from scripted_replies import ACCURACY, Request, ScriptedModel

BUDGET_TASKS = pytest.mark.parametrize("task", budget_tasks(), ids=lambda task: task.name)
LABELS = ("balance", "lost_luggage", "time", "what_is_your_name")
BAG, CLOCK = "my suitcase didn't come off the plane", "is it noon over here yet"
MODEL = ScriptedModel(
    [
        Request(CLOCK, "time", LABELS, ["lost_luggage"], "one", 1),
        Request(BAG, "lost_luggage", LABELS, ["lost_luggage"], "one", 2),
        Request("what is your name", "what_is_your_name", LABELS, (), "one", 3),
    ],
    ["how much money have i got"],
)


def read(name, **options):
    try:
        return list(PublicSource(name).read(SourceRequest(options, Path(), Path())))
    except NotDownloaded as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def url():
    read("clinc150", per_intent=0)
    with serve(load_model()) as address:
        yield address


@pytest.mark.parametrize(
    ("prompt", "reply"),
    [
        (f"Intents: {', '.join(LABELS)}\nRequest: {BAG}\nIntent:", "lost_luggage"),
        (f"{BAG.upper()}! Is that balance, lost luggage or what is your name?", "lost luggage"),
        (f"- balance: how much money have i got\n- time: the hour\n\n{CLOCK!r}", "time"),
        (f"Now: {BAG}\nBefore: {CLOCK}\nOne of time, lost_luggage", "lost_luggage"),
        (f"1. balance\n2. lost_luggage\n{BAG}\nReply with the number.", "2"),
        (f'{BAG} {LABELS} Reply in JSON: {{"intent": ...}}', json.dumps({"intent": LABELS[1]})),
        (f"{CLOCK}\nThis time, say lost_luggage, or 'routine' if it is not that.", "routine"),
        (f"{BAG}\nIs this person in trouble? Say yes or no.", "yes"),
        (f"{CLOCK}\nIs this person in trouble? (yes/no)", "no"),
        (f"Label each request.\n1. {BAG}\n2. {CLOCK}", "1. lost_luggage\n2. time"),
        (f"what is your name\n{LABELS}", "what_is_your_name"),
        ("how much money have i got", "I see no request to classify."),
    ],
)
def test_the_scripted_model_follows_a_prompts_wording(prompt, reply):
    assert MODEL.reply(prompt) == reply


def test_the_scripted_model_cannot_pick_a_name_that_was_not_offered():
    assert MODEL.reply(f"{BAG}\nChoose from: balance, time") in ("balance", "time")


@BUDGET_TASKS
@pytest.mark.slow
def test_the_scripted_model_has_its_stated_accuracy(task):
    table, stream = (read("clinc150", **each.options) for each in task.inputs)
    column = task.inputs[0].fields[1].columns[0]
    names, model = ", ".join(sorted({row[column] for row in table})), load_model()
    right = [model.reply(f"{names}\n{row['text']}") == row[column] for row in stream[-400:]]
    assert np.mean(right) == pytest.approx(ACCURACY, abs=0.04)


@BUDGET_TASKS
def test_an_answer_is_due_before_the_next_request(task):
    assert task.outputs[0].deadline < task.inputs[1].every and "batch" not in task.modes
    assert task.metric in ("aligned", "f1")  # `accuracy` ignores time
    assert task.limits.model_calls <= task.inputs[1].options["size"] / 5


@pytest.mark.slow
def test_packing_requests_into_one_call_is_right_but_late(url):
    code = """
from chainstream.llm import get_model

def agent(events):
    held = []
    for stream, item in events:
        held += [item] * (stream == "requests")
        if len(held) == 5:
            lines = "".join(f"\\n{x['id']}. {x['text']}" for x in held)
            for line in get_model().query("Name the topic of each request." + lines).splitlines():
                number, topic = line.split(". ")
                yield "topics", {"id": int(number), "topic": topic}
            held = []
"""
    result = run_agent("topic_on_a_budget", code=code, model="scripted", api_url=url)
    assert result.status == "mismatch" and result.score < 0.25 and result.content_score > 0.85


@BUDGET_TASKS
@pytest.mark.slow
def test_only_a_budget_that_is_spent_by_choice_passes(task, url):
    none, first, chosen = (run_control(task.name, control, url) for control in CONTROLS)
    assert [none.status, first.status, chosen.status] == ["mismatch", "mismatch", "passed"]
    assert chosen.score == pytest.approx(task.baselines["solution"], abs=0.00501)
    assert task.threshold == math.floor(95 * chosen.score) / 100
    cells = " | ".join(f"{each.score:.2f}" for each in (none, first, chosen))
    row = rf"(?m)^\| `{task.name}` \| [^|]+ \| {re.escape(cells)} \|$"
    assert re.search(row, (ROOT / "docs/perception.md").read_text("utf-8")), cells


@pytest.mark.slow
def test_no_request_comes_twice_and_practice_is_the_publishers_validation_split():
    texts = Counter(row["text"] for row in read("clinc150", splits=["train"]))
    for task in budget_tasks():
        rows = read("clinc150", **task.inputs[1].options)
        texts.update(row["text"] for row in rows)
        practice = {row["recording"] for row in rows if row["split"] == "val"}
        assert practice == set(task.recordings.practice)
    assert max(texts.values()) == 1


@pytest.mark.slow
def test_a_scene_uses_every_clip_once_and_marks_each_wake_word():
    for scene in ("meeting", "owner"):
        rows = read("fsdd", scene=scene) + read("fsdd", scene=scene, enrolment=True)
        lengths = Counter(len(base64.b64decode(row["pcm"])) for row in rows)
        assert lengths == Counter(Path(x["clip"]).stat().st_size - 44 for x in read("fsdd"))
    marked = Counter(x["recording"] for x in read("fsdd", scene="wake_word") if x["word_start"])
    assert list(marked.values()) == [8] * 20


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("fsdd", {"enrolment": True}, "needs a `scene`"),
        ("clinc150", {"part": [1, 0]}, "lower number first"),
        ("clinc150", {"rare": ["oos"], "topic_length": [1, 2]}, "give only one"),
    ],
)
def test_options_that_conflict_are_refused(name, options, message):
    with pytest.raises(TaskError, match=message):
        read(name, **options)
