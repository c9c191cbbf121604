"""Validate items against the fields that their stream declares."""

from collections.abc import Iterator, Sequence
from typing import Any

from pytest_nlsense.errors import nearest
from pytest_nlsense.scoring.excerpt import excerpt, plain_name
from pytest_nlsense.scoring.field_comparison import Absent, Comparer, FieldRule
from pytest_nlsense.scoring.values import type_name
from pytest_nlsense.tasks.task import Output
from pytest_nlsense.text import count

_TYPE_NAMES = {
    "text": "text",
    "label": "a label",
    "number": "a number",
    "bool": "a bool",
    "time": "an ISO 8601 time or epoch seconds",
    "image": "an image",
    "images": "a list of images",
    "audio": "audio",
}


def validate_items(items: Sequence[Any], output: Output) -> list[str]:
    """Return a message for each kind of problem in `items`, naming the first item that has it."""
    comparer = Comparer(output)
    found: dict[tuple[FieldRule | None, str], list[int]] = {}
    for index, item in enumerate(items):
        for key in _find_problems(comparer, item):
            found.setdefault(key, []).append(index)

    messages = []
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
        also = f"; the same for {count(len(others), 'more item')}" if others else ""
        messages.append(f"{plain_name(output.name)}[{index}] {detail}{also}.")
    return messages


def type_problem(comparer: Comparer, rule: FieldRule, value: Any) -> str | None:
    """Say why a value is not of its field's type, or return None. Null is valid for any type."""
    if value is None or rule.type == "json":
        return None
    if isinstance(value, str) and rule.type in ("text", "label", "image", "audio"):
        return None
    if rule.type == "images" and isinstance(value, list) and all(type(x) is str for x in value):
        return None
    if comparer.parse(rule, value) is not None:
        return None
    if rule.type == "number" and value in ("Infinity", "-Infinity"):  # as the runtime sends them
        return None
    if rule.type in ("number", "time") and type(value) in (int, float):
        return "out of range"
    return f"{type_name(value)}, not {_TYPE_NAMES[rule.type]}"


def _find_problems(comparer: Comparer, item: Any) -> Iterator[tuple[FieldRule | None, str]]:
    for rule in comparer.declared:
        value = comparer.value(rule, item)
        if value is Absent.DICT:
            yield None, type_name(item)
            return
        if problem := "missing" if value is Absent.FIELD else type_problem(comparer, rule, value):
            yield rule, problem
