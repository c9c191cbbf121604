"""Whether items fit the fields that their stream declares."""

from collections.abc import Iterator, Sequence
from typing import Any

from pytest_nlsense.errors import nearest
from pytest_nlsense.scoring.excerpt import excerpt, plain_name
from pytest_nlsense.scoring.field_comparison import Absent, Comparer, Rule
from pytest_nlsense.scoring.values import type_name
from pytest_nlsense.tasks.task import Output
from pytest_nlsense.text import count

_NOUNS = {
    "text": "text",
    "label": "a label",
    "number": "a number",
    "bool": "a bool",
    "time": "an ISO 8601 time or epoch seconds",
    "image": "an image",
    "audio": "audio",
}


def validate_items(items: Sequence[Any], output: Output) -> list[str]:
    """A sentence for each way in which `items` fail to fit, naming the first item that does."""
    comparer = Comparer(output)
    found: dict[tuple[Rule | None, str], list[int]] = {}
    for index, item in enumerate(items):
        for fault in _faults(comparer, item):
            found.setdefault(fault, []).append(index)

    sentences = []
    for (rule, problem), (index, *others) in found.items():
        item = items[index]
        if rule is None:
            names = ", ".join(plain_name(field.name) for field in output.fields or ())
            detail = f"is {problem}, not a dict with the fields {names}"
        elif (value := comparer.value(rule, item)) is Absent.FIELD:
            close = nearest(str(rule.name), [name[:60] for name in list(item)[:100]])
            detail = f"lacks the field {excerpt(rule.name)}"
            detail += f" (it has {excerpt(close)})" if close else ""
        else:
            detail = f"has {excerpt(value)} in the field {excerpt(rule.name)}: {problem}"
        also = f"; likewise {count(len(others), 'more item')}" if others else ""
        sentences.append(f"{plain_name(output.name)}[{index}] {detail}{also}.")
    return sentences


def wrong_type(comparer: Comparer, rule: Rule, value: Any) -> str | None:
    """Why a value cannot be read as its field's type, if it cannot. None fits every type."""
    if value is None or rule.type == "json":
        return None
    if isinstance(value, str) and rule.type in ("text", "label", "image", "audio"):
        return None
    if comparer.read(rule, value) is not None:
        return None
    if rule.type in ("number", "time") and type(value) in (int, float):
        return "out of range"
    return f"{type_name(value)}, not {_NOUNS[rule.type]}"


def _faults(comparer: Comparer, item: Any) -> Iterator[tuple[Rule | None, str]]:
    for rule in comparer.declared:
        value = comparer.value(rule, item)
        if value is Absent.DICT:
            yield None, type_name(item)
            return
        if problem := "lacking" if value is Absent.FIELD else wrong_type(comparer, rule, value):
            yield rule, problem
