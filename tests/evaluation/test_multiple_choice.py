import runpy
from pathlib import Path

import pytest

from pytest_nlsense.runtime.llm import without_reasoning

SOLVER = runpy.run_path(str(Path(__file__).parents[2] / "reference_agents/multiple_choice.py"))
REPLIES = {
    "A": [
        "ANSWER: A",
        "answer:a",
        "ANSWER: A, not B",
        "ANSWER: A (not B)",
        "ANSWER: A, B is wrong",
        "ANSWER: A because B melts",
        "ANSWER: A\n\nB) is wrong",
        "ANSWER: A) a spoon or a fork",
        "ANSWER: B\nNo, wait. ANSWER: A",
        "ANSWER: A or B? Hm. ANSWER: A",
        "ANSWER: A\nThe format was ANSWER: [LETTER]",
        "ANSWER: A\nMy answer: a spoon is better",
        "ANSWER: A<think>ANSWER: B</think>",
        "A",
        "A. Use a spoon.",
        "The answer is A because it is dry.",
    ],
    "B": [
        "Answer: b",
        "**ANSWER:** B",
        "**Answer**: **B**",
        "__ANSWER: B__",
        "### Final answer:\n\n`B`",
        "ANSWER: [B]",
        "ANSWER: (B).",
        "'ANSWER: B'",
        "ANSWER：B",
        "ANSWER：【B】",
        "ANSWER : B",
        "ANSWER: Option B",
        "ANSWER: $\\boxed{B}$",
        "ANSWER: B and a good one",
        "ANSWER: B - it is dry",
        '{"answer": "B"}',
        "<think>ANSWER: A</think>\nANSWER: B",
        "<think>ANSWER: A</think>B",
        "B",
        " b.\n",
        "(B)",
        "**B**",
        "B) Use a spoon.",
        "B) …",
        "**B)** Use a spoon.",
        "Option B",
        "The answer is B",
        "The correct answer is: **B**.",
        "The answer is B) Use a spoon.",
        "Spoons are dry. So the answer is B.",
        "\\boxed{B}",
        "So we get $\\boxed{\\text{B}}$.",
    ],
    None: [
        "",
        "Both are fine",
        "A good way is…",
        "A good way is B",
        "ANSWER: A or B",
        "ANSWER: **A** or **B**",
        "ANSWER: (A) and (B)",
        "ANSWER: A/B",
        "ANSWER: A,B",
        "ANSWER: A, B.",
        "ANSWER: a or b",
        "ANSWER: A, or maybe B",
        "ANSWER: A\nANSWER: A or B",
        "ANSWER: A good way is to boil it",
        "ANSWER: Both",
        "ANSWER: AB",
        "ANSWER: C",
        "ANSWER: B12",
        "ANSWER: [LETTER]",
        "ANSWER:",
        "<think>ANSWER: A",
        "A) Use a fork.\nB) Use a spoon.",
        "A) a fork or B) a spoon",
        "A) a fork B) a spoon",
        "A or B",
        "B is wrong",
        "B.B. guns are toys",
        "The answer is not B",
        "The answer is A or B",
        "The answer is a spoon",
        "The answer is A. No, the answer is B.",
        "I doubt that the answer is B",
        "\\boxed{A} or \\boxed{B}",
    ],
}


@pytest.mark.parametrize(
    ("reply", "letter"), [(reply, letter) for letter in REPLIES for reply in REPLIES[letter]]
)
def test_a_reply_is_parsed_and_never_guessed(reply, letter):
    assert SOLVER["read_answer"](without_reasoning(reply), ["A", "B"]) == letter


@pytest.mark.parametrize(
    ("reply", "letter"),
    [
        ("ANSWER: J", "J"),
        ("ANSWER: I", "I"),
        ("ANSWER: AC", "AC"),
        ("ANSWER: I think so", None),
        ("ANSWER: I'm not sure", None),
        ("ANSWER: an egg", None),
    ],
)
def test_there_may_be_any_number_of_options(reply, letter):
    assert SOLVER["read_answer"](reply, SOLVER["letters_for"](60)) == letter


def test_a_reply_that_repeats_itself_for_a_megabyte_is_still_parsed():
    for filler in ("\n", " ", "*", "answer: ", ". ", "\\boxed{"):
        reply = "B) " + filler * (1_000_000 // len(filler))
        assert SOLVER["read_answer"](reply, ["A", "B"]) == "B"


def test_the_prompt_lists_the_letters_and_strips_nothing():
    assert SOLVER["prompt_for"](" Why {0}? ", ["x ", "y", 3]) == (
        "Answer the following multiple choice question. The entire content of your response "
        "should be of the following format: 'ANSWER: [LETTER]' (without quotes) where [LETTER] "
        "is one of A,B,C.\n\n Why {0}? \n\nA) x \nB) y\nC) 3"
    )
