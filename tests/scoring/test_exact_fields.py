"""Fields with `exact: true`, in which case and spacing count."""

import pytest
from projects import add_task

from pytest_nlsense import prompt, run_agent

TASK = """
    nlsense: 1
    description: Publish each topic.
    inputs: {a: {items: [1]}}
    outputs:
      out:
        ordered: ORDERED
        fields: {topic: {type: KIND, exact: EXACT}}
        items: [{topic: Home/Door}, {topic: a b}, {topic: same}]
"""
EMITTED = [{"topic": "home/door"}, {"topic": "a  b"}, {"topic": "same"}]
AGENT = f"def process_data(input_streams): return {{'out': {EMITTED}}}"


def task(folder, kind, exact, ordered="true"):
    text = TASK.replace("KIND", kind).replace("EXACT", exact).replace("ORDERED", ordered)
    return add_task(folder, task=text, reference=None)


@pytest.mark.parametrize(
    ("kind", "metric", "ordered", "score"),
    [
        ("label", "aligned", "true", 1 / 3),
        ("label", "aligned", "false", 1 / 3),
        ("label", "f1", "true", 1 / 3),
        ("label", "accuracy", "true", 1 / 3),
        ("text", "aligned", "true", (7 / 9 + 6 / 7 + 1) / 3),
    ],
)
def test_case_and_spacing_count(tmp_path, kind, metric, ordered, score):
    assert run_agent(task(tmp_path, kind, "false", ordered), code=AGENT, metric=metric).score == 1
    result = run_agent(task(tmp_path, kind, "true", ordered), code=AGENT, metric=metric)
    assert (result.status, result.score) == ("mismatch", pytest.approx(score))


def test_the_brief_says_so(tmp_path):
    (message,) = prompt(task(tmp_path, "label", "true"))
    assert "`topic` (label, case and spacing count)" in message["content"]
