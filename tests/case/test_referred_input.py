"""A mismatch shows the input that a wrong item is about, even if it was emitted later."""

from projects import write

TASK = """
    nlsense: 1
    description: Copy each word.
    inputs:
      words:
        items: [{id: 11, word: a}, {id: 12, word: b}, {id: 13, word: c}]
        fields: {id: number, word: label}
    outputs:
      copies:
        items: [{id: 11, word: a}]
        fields: {id: {type: number, key: true}, word: label}
"""
AGENT = """
    def agent(events):
        for _, item in events:
            if item["id"] == %d:
                yield "copies", {"id": 11, "word": "z"}
"""


def test_a_delayed_answer_shows_both_inputs_and_a_prompt_one_shows_one(pytester):
    agents = {f"mine/at{n}/copy_words.py": AGENT % n for n in (11, 13)}
    write(".", {"tasks/copy_words.yaml": TASK, **agents})
    out = pytester.runpytest("--nlsense-agent-dir=mine").stdout.str()
    assert out.count('refers to:\n  words: {"id": 11') == 1
    for number in (11, 13):
        assert f'led to the first difference:\n  words: {{"id": {number}' in out
