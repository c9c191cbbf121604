"""A program written against release 0.1.0 keeps working."""

import json
from pathlib import Path

import pytest
from public_api import public_api

from pytest_nlsense.result import Usage

RELEASED = json.loads((Path(__file__).parent / "release_0_1/public_api.json").read_text())
POSITIONAL, KEYWORD = "POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY"


def is_same_default(old, new):
    """Compare two reprs. A `Usage` is compared by value, since its repr shows each added field."""
    if old and new and old.startswith("Usage(") and new.startswith("Usage("):
        return eval(old, {"Usage": Usage}) == eval(new, {"Usage": Usage})
    return old in (None, new)


def accepts_every_call(old, new):
    """Tell whether each call that fits the parameters `old` means the same with `new`."""
    current = {name: (index, kind, default) for index, (name, kind, default) in enumerate(new)}
    for index, (name, kind, default) in enumerate(old):
        if name not in current:
            return False
        new_index, new_kind, new_default = current.pop(name)
        if kind == KEYWORD:
            same_place = new_kind in (KEYWORD, POSITIONAL)
        else:
            same_place = (new_index, new_kind) == (index, kind)
        if not same_place or not is_same_default(default, new_default):
            return False
    return all(default or kind.startswith("VAR_") for _, kind, default in current.values())


def test_everything_public_in_the_release_still_exists():
    current = public_api()
    assert [name for name in RELEASED if name not in current] == []
    changed = {
        name: (old, current[name])
        for name, old in RELEASED.items()
        if old is not None and not accepts_every_call(old, current[name] or [])
    }
    assert changed == {}


@pytest.mark.parametrize(
    ("new", "compatible"),
    [
        ([("a", POSITIONAL, None), ("b", KEYWORD, "1"), ("c", KEYWORD, "2")], True),
        ([("a", POSITIONAL, "0"), ("b", POSITIONAL, "1")], True),
        ([("a", POSITIONAL, None)], False),
        ([("a", KEYWORD, None), ("b", KEYWORD, "1")], False),
        ([("a", POSITIONAL, None), ("b", KEYWORD, "2")], False),
        ([("a", POSITIONAL, None), ("b", KEYWORD, "1"), ("c", KEYWORD, None)], False),
        ([("c", POSITIONAL, "0"), ("a", POSITIONAL, None), ("b", KEYWORD, "1")], False),
    ],
)
def test_the_comparison_detects_a_breaking_change(new, compatible):
    assert accepts_every_call([("a", POSITIONAL, None), ("b", KEYWORD, "1")], new) == compatible
