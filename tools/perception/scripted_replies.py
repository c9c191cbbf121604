"""Answer prompts about the budget tasks' requests from their labels, with a stated accuracy."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pytest_nlsense.data.datasets.common import draw

ACCURACY = 0.9
_NONE_WORDS = "none|other|routine|oos|unknown|out_of_scope|not_trouble|no_trouble|neither"
_WORD = re.compile(r"\w+")
_LIST_MARK = re.compile(r"(?m)^[ \t]*[(\[]?(\d+|[A-Za-z])[.):\]][ \t]")
_BEFORE_NAME = re.compile(
    r"""(?i)(?:^|[-*•,;:|/(\[>=.)'"`]|\b(?:or|and|of|about|is|are|from|between))[ \t]*$"""
)
_AFTER_NAME = re.compile(r"""(?im)[ \t]*(?:$|[-\u2013\u2014,;:|/()\].?='"`]|(?:or|and)\b)""")
_YES_OR_NO = re.compile(
    r"(?i)\byes\W{0,2}(?: or |/)\W{0,2}no\b|\btrue\W{0,2}(?: or |/)\W{0,2}false"
)


class Request(NamedTuple):
    text: str
    label: str
    labels: Sequence[str]  # all that its task has
    alerts: Sequence[str] = ()  # the labels for which the answer to a general question is yes
    recording: str = ""
    number: int = 0  # its place in the recording


class _Found(NamedTuple):
    request: Request
    start: int


class ScriptedModel:
    """`examples` are the texts of the tables. A prompt may quote them, and is never about them."""

    def __init__(self, requests: Sequence[Request], examples: Sequence[str] = ()) -> None:
        self._known: dict[tuple[str, ...], Request | None] = dict.fromkeys(map(_words, examples))
        self._known |= {_words(request.text): request for request in requests}
        self._names = {tuple(name.split("_")) for each in requests for name in each.labels}
        self._prefixes = {words[:n] for words in self._known for n in range(1, len(words) + 1)}

    def reply(self, prompt: str) -> str:
        # A prompt may hold its request as a JSON or Python string.
        prompt = re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), prompt)
        found, rest = self._find_requests(prompt)
        if not found:
            return "I see no request to classify."
        # A short request can occur by chance in the instructions.
        recording = max(found, key=lambda each: len(each.request.text)).request.recording
        found = [each for each in found if each.request.recording == recording]
        newest = max(found, key=lambda each: each.request.number).request
        offered = _offered_names(rest, newest.labels)
        marked = [(_mark_at(rest, start), request) for request, start in found]
        listed = [(mark, request) for mark, request in marked if mark]
        if len(listed) > 1 and re.search(r"(?i)\b(each|every|all) (of|request|line|one)", rest):
            return "\n".join(f"{mark}. {_answer(each, offered, rest)}" for mark, each in listed)
        answer = _answer(newest, offered, rest)
        if "json" not in rest.lower():
            return answer
        key = re.search(r'\{\s*"(\w+)"', rest[rest.lower().rindex("json") :])
        return json.dumps({key[1] if key else "answer": answer})

    def _find_requests(self, prompt: str) -> tuple[list[_Found], str]:
        """Return the requests, and the prompt with them and the examples blanked out."""
        matches = list(_WORD.finditer(prompt))
        words = tuple(match[0].lower() for match in matches)
        found: list[_Found] = []
        names: list[_Found] = []
        rest, first = list(prompt), 0
        while first < len(words):
            end, longest = first + 1, None
            while end <= len(words) and words[first:end] in self._prefixes:
                longest = end if words[first:end] in self._known else longest
                end += 1
            if longest is None or longest - first < 3:  # so short an example may be mere prose
                first += 1
                continue
            start, stop = matches[first].start(), matches[longest - 1].end()
            is_name = words[first:longest] in self._names  # such as "what is your name"
            if not is_name:
                rest[start:stop] = "~" * (stop - start)
            if request := self._known[words[first:longest]]:
                (names if is_name else found).append(_Found(request, start))
            first = longest
        return found or names[:1], "".join(rest)


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(text))


def _offered_names(prompt: str, labels: Sequence[str]) -> dict[str, Any]:
    """Find each label that the prompt names. An ordinary word must stand apart, as in a list."""
    offered = {}
    for label in labels:
        matches = re.finditer(rf"(?i)({label.replace('_', '[_ ]')})\b", prompt)
        for match in sorted(matches, key=lambda each: "_" not in each[1]):
            start, end = match.span()
            line = prompt[max(prompt.rfind("\n", 0, start) + 1, start - 40) : start]
            if line[-1:].isalnum() or line.endswith("_"):
                continue
            if "_" in match[1] or (_BEFORE_NAME.search(line) and _AFTER_NAME.match(prompt, end)):
                offered[label] = match
                break
    return offered


def _mark_at(prompt: str, place: int) -> str | None:
    """Return the number or letter that starts the line at `place`."""
    mark = _LIST_MARK.match(prompt, prompt.rfind("\n", 0, place) + 1)
    return mark[1] if mark else None


def _answer(request: Request, offered: dict[str, Any], prompt: str) -> str:
    is_right = draw("scripted model", request.text) < ACCURACY * 2**64
    if question := _YES_OR_NO.search(prompt):
        named = [name for name in offered if name not in ("yes", "no")]
        wanted = named if len(named) == 1 else request.alerts or named
        yes, no = ("yes", "no") if question[0][0] in "yY" else ("true", "false")
        if request.alerts or len(named) <= 1:
            return yes if (request.label in wanted) == is_right else no
    none = re.search(rf"""(?i)['"`]({_NONE_WORDS})['"`]""", prompt)
    none = none or re.search(rf"(?i)\b({_NONE_WORDS})\b(?! \w*(?:text|words?)\b)", prompt)
    names = list(offered) if len(offered) > 1 or none else list(request.labels)
    if is_right and request.label in names:
        label = request.label
    else:
        wrong = [name for name in names if name != request.label]
        if none and (is_right or not wrong):
            return none[1]
        label = min(wrong, key=lambda name: draw(request.text, name))
    if label not in offered:
        return label
    mark = _mark_at(prompt, offered[label].start(1))
    wants_mark = re.search(
        r"(?i)\b(?:the|its|a|one|only)(?: \w+(?:'s)?)? (?:number|letter)\b", prompt
    )
    return mark if mark and wants_mark else str(offered[label][1])
