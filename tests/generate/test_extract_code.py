import pytest
from generating import AGENTS
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nlsense.agents.modes import builtin_modes
from pytest_nlsense.generate.extract_code import extract_code

CODE = "import math\n\n\ndef process_data(input_streams):\n    return {'a': [math.pi]}\n"
DRAFT = CODE.replace("math.pi", "3")
INDENTED = "".join(f"    {line}" if line.strip() else line for line in CODE.splitlines(True))
REPLIES = {
    "bare": CODE,
    "prose around a fence": f"Sure! Here:\n```python\n{CODE}```\nIt returns `pi`.",
    "no language": f"```\n{CODE}```",
    "other spellings": f"~~~ Python3 title='a.py'\n{CODE}~~~",
    "four backticks": f"````py\n{CODE}````",
    "fences that share a line": f"Here you go: ```python\n{CODE.rstrip()}```\nDone.",
    "crlf": f"```python\n{CODE}```".replace("\n", "\r\n"),
    "in a list": f"1. The agent:\n\n    ```python\n{INDENTED}    ```\n",
    "other blocks first": f"```sh\npip install x\n```\n```json\n{{}}\n```\n```python\n{CODE}```",
    "usage after": f"```python\n{CODE}```\nUse:\n```python\nout = process_data({{}})\n```",
    "a test after": f"```python\n{CODE}```\n```python\nfrom agent import process_data\n```",
    "a draft first": f"```python\n{DRAFT}```\nOops. Better:\n```python\n{CODE}```",
    "an outline after": f"```python\n{CODE}```\n```python\ndef process_data(x):\n    ...\n```",
    "prose and no fence": f"Here is the agent.\n\n{CODE}\nIt's simple, isn't it?\nBye now.",
    "reasoning": f"<think>Maybe\n```python\n{DRAFT}```\n</think>\n```python\n{CODE}```",
    "reasoning, not opened": f"I could import math\n{DRAFT}</think>\n\n{CODE}",
    "cut before the fence closes": f"```python\n{CODE}",
    "cut in a demo": f"```python\n{CODE}\nif __name__ == '__main__':\n    print(process_da",
    "cut in a retry": f"```python\n{CODE}```\nOr:\n```python\ndef process_data(x):\n  return {{",
    "said again and again": f"```python\n{CODE}```\n" * 500,
}


def extract(reply, mode="batch"):
    def matches_mode(code):
        return mode == next((each.name for each in builtin_modes() if each.detect(code)), None)

    return extract_code(reply, matches_mode)


@pytest.mark.parametrize("reply", REPLIES.values(), ids=REPLIES)
def test_the_code_is_recovered(reply):
    assert extract(reply) == CODE


@pytest.mark.parametrize(
    "reply",
    ["", "Sorry", "I cannot help with that.", "```json\n{}\n```", f"<think>{CODE}", "```python\n"],
)
def test_a_reply_with_no_code(reply):
    assert extract(reply) is None


def test_an_agent_spread_over_blocks_gets_what_it_needs_and_no_more():
    code = extract(
        "```python\nimport math\nimport pandas\nLIMIT = 2\n```\nA helper:\n"
        "```python\ndef area():\n    return math.pi * LIMIT\n```\nThe agent:\n"
        "```python\ndef process_data(input_streams):\n    return {'a': [area()]}\n```\n"
        "```python\nresult = process_data(open('data.csv'))\n```"
    )
    assert code == (
        "import math\n\nLIMIT = 2\n\ndef area():\n    return math.pi * LIMIT\n\n"
        "def process_data(input_streams):\n    return {'a': [area()]}\n"
    )


@pytest.mark.parametrize("wrap", ["{}", "Here:\n```python\n{}```\nDone."])
def test_fences_and_tags_in_the_code_stay(wrap):
    code = f'PROMPT = """Answer as:\n```json\n[]\n```\n"""\nJUNK = ("```", "<think>")\n{CODE}'
    assert extract(wrap.format(code)) == code


def test_half_an_agent_is_not_trimmed_into_one_that_runs():
    half = "def process_data(input_streams):\n    found = []\n    for item in input_str"
    assert extract(f"```python\nimport math\n{half}") == f"import math\n{half}\n"


@pytest.mark.parametrize("mode", AGENTS)
def test_the_requested_mode_wins(mode):
    reply = "".join(f"```python\n{code}```\n" for code in AGENTS.values())
    assert extract(reply, mode) == AGENTS[mode]


PIECES = [
    "```",
    "python",
    "\n",
    "    ",
    "def process_data(x):",
    "import a",
    "\0",
    "\ud800",
    "(",
    "x = ",
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*PIECES, "<think>", "</think>", '"""', "\r"])).map("".join))
def test_any_reply_gives_text_that_can_be_saved_or_nothing(reply):
    code = extract(reply)
    assert code is None or code.encode().endswith(b"\n")


def test_a_constant_needs_no_spaces():
    agent = CODE.replace("math.pi", "LIMIT")
    assert extract(f"```python\nLIMIT=100\n```\n```python\n{agent}```") == f"LIMIT=100\n\n{agent}"
