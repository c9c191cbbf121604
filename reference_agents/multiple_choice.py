# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Ask the model multiple-choice questions, zero-shot, and parse the letter that it picks.

It reads `questions` (`id`, `question`, `choices`) and writes `answers` (`id`, `answer`, `prompt`,
`reply`). If no letter can be parsed, `answer` is None: nothing is guessed.
"""

import re
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

Streams = dict[str, list[dict[str, Any]]]

INSTRUCTION = (
    "Answer the following multiple choice question. The entire content of your response should be "
    "of the following format: 'ANSWER: [LETTER]' (without quotes) where [LETTER] is one of {}."
)
# Markdown, brackets, quotes and LaTeX that may surround a letter.
OPEN = (
    r"""(?:[\s*_`#>~"'\u201c\u2018(\[{<$\uff08\u3010]|\\(?:boxed|text\w*|math\w+|[(\[])){0,24}+"""
)
CLOSE = r"""(?:[ \t*_`~"'\u201d\u2019)\]}>$\uff09\u3011]|\\[)\]]){0,24}+"""
NOUN = rf"(?:(?:option|choice|letter)\b{OPEN})?"
# Not the start of a word, nor of "I'm" or "a.m.".
LETTER = r"(?P<letter>[a-z]{1,2})(?![^\W_]|['\u2019.-][a-z])"
MARKER = re.compile(rf"(?<![a-z])answer{CLOSE}[:\uff1a]{OPEN}{NOUN}{LETTER}", re.I)
SENTENCE = re.compile(
    rf"(?:^|[.!?\n])[ *_#>]{{0,8}}(?:(?:so|thus|therefore|no),? )?"
    r"(?:the )?(?:(?:correct|right|best|final) )?"
    rf"(?:answer|choice|option) is{CLOSE}[:\uff1a]?{OPEN}{NOUN}{LETTER}",
    re.I,
)
BARE = re.compile(rf"{OPEN}{NOUN}{LETTER}(?={CLOSE}[.!\u3002]?{CLOSE}\s*\Z|[*_]*[).:\]]\W)", re.I)
BOXED = re.compile(rf"\\boxed\{{{OPEN}{LETTER}(?={CLOSE}(?<=[}}$ ]))", re.I)
# A second letter offered as an alternative: "A or B", "A/B", "A, B", "A) wet it or B) dry it".
SECOND = re.compile(
    rf"{CLOSE}(?:,?{CLOSE}(?:and/or|or|and)\b(?: (?:maybe|perhaps|possibly))?|[/&|+]|(?P<comma>,))"
    rf"{OPEN}{NOUN}{LETTER}(?(comma)(?!{CLOSE}(?!or\b|and\b)[a-z]))",
    re.I,
)
# A reply that goes on to list another option only repeats the question.
LISTED = re.compile(r"(?<=[\s*(\[])(?P<letter>[A-Z]{1,2})[*_]*[).:\]]\W")
# After "A", "a" or "I", these show that it was a letter and not an English word.
AFTER_A_LETTER = re.compile(
    r" +(?:is|was|seems|would|because|since|as|not|and|or|but|works|makes)\b|(?! +[^\W_])", re.I
)


def letters_for(number: int) -> list[str]:
    """Return `number` labels: A to Z, then AA, AB and so on."""
    pairs = [
        first + second for first in ascii_uppercase[: number // 26] for second in ascii_uppercase
    ]
    return [*ascii_uppercase, *pairs][:number]


def prompt_for(question: str, choices: list[Any]) -> str:
    letters = letters_for(len(choices))
    options = "\n".join(f"{letter}) {text}" for letter, text in zip(letters, choices, strict=True))
    return f"{INSTRUCTION.format(','.join(letters))}\n\n{question}\n\n{options}"


def read_answer(reply: str, letters: list[str]) -> str | None:
    """Return the one letter that `reply` picks. `query` has already removed reasoning blocks."""

    def choices(found: Iterable[re.Match[str] | None]) -> list[re.Match[str]]:
        return [one for one in found if one and is_choice(one, letters)]

    picks = choices(MARKER.finditer(reply))[-1:]
    if not picks:
        if picks := choices([BARE.match(reply)]):
            picks += choices(LISTED.finditer(reply, picks[0].end()))
        picks += choices(SENTENCE.finditer(reply)) + choices(BOXED.finditer(reply))
    picks += choices([SECOND.match(reply, pick.end()) for pick in picks])
    picked = {pick["letter"].upper() for pick in picks}
    return picked.pop() if len(picked) == 1 else None


def is_choice(found: re.Match[str], letters: list[str]) -> bool:
    letter = found["letter"]
    if letter in ("A", "a", "I", "i") and not AFTER_A_LETTER.match(found.string, found.end()):
        return False
    return (letter.upper() if len(letter) == 1 else letter) in letters


def process_data(input_streams: Streams) -> Streams:
    from chainstream.llm import get_model

    questions = input_streams.get("questions")
    if questions is None:
        raise ValueError("This solver reads an input named 'questions'. Rename the task's input.")
    for item in questions:
        if not ({"id", "question"} <= item.keys() and isinstance(item.get("choices"), list)):
            raise ValueError(f"A question needs 'id', 'question' and a list, 'choices': {item}")
    prompts = [prompt_for(item["question"], item["choices"]) for item in questions]
    replies = get_model("text").query_many(prompts, return_exceptions=True)
    # One refusal, as from a content filter, is a wrong answer. If all are refused, it is an error.
    if replies and all(isinstance(reply, Exception) for reply in replies):
        raise replies[0]
    answers = []
    for item, prompt, reply in zip(questions, prompts, replies, strict=True):
        record = {"id": item["id"], "answer": None, "prompt": prompt, "reply": None}
        if isinstance(reply, Exception):
            record["error"] = str(reply)
        else:
            record["reply"] = reply
            record["answer"] = read_answer(reply, letters_for(len(item["choices"])))
        answers.append(record)
    return {"answers": answers}
