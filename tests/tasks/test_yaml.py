import pytest
import yaml

from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks import yaml_tree, yaml_writer
from pytest_nlsense.tasks.yaml_tree import parse


@pytest.fixture(autouse=True, params=["libyaml", "pure Python"])
def parser(request, monkeypatch):
    if request.param == "pure Python":
        monkeypatch.setattr(yaml_tree, "_Parser", yaml.BaseLoader)


@pytest.mark.parametrize(
    "text",
    ["on", "no", "12:30", "007", "2026-01-05", "2026-01-05T08:00:00Z", "0x1F", "1_000", ".nan"],
)
def test_values_that_stay_text(text):
    assert parse(f"{text}: {text}", "t") == {text: text}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1e-3", 0.001),
        ("-7", -7),
        (".5", 0.5),
        ("true", True),
        ("~", None),
        ("", None),
        ("'1'", "1"),
        ("!!str 1", "1"),
        ("12e3456", "12e3456"),
        ("“Quiet” means “still”", "“Quiet” means “still”"),
        ("'“a”'", "“a”"),
    ],
)
def test_plain_values(text, value):
    found = parse(f"a: {text}", "t")["a"]
    assert (found, type(found)) == (value, type(value))


def test_anchors_and_merges():
    found = parse("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}\nc: [*a]", "t")
    assert found == {"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 3}, "c": [{"x": 1, "y": 2}]}


def chain(first, link, length):
    links = (f"k{n + 1}: &k{n + 1} {link.replace('@', f'*k{n}')}" for n in range(length))
    return "\n".join([f"k0: &k0 {first}", *links])


REJECTED = {
    "duplicate": ("a: 1\nb: 2\na: 3", "t:3: the key 'a' is also on line 1."),
    "tag": ("a: !!python/object/apply:len [[]]", "t:1: the tag .* is not allowed."),
    "alias bomb": (chain("x", "[@, @, @, @, @, @, @, @, @, @]", 30), "t:7: .* a million nodes"),
    "bomb of text": (chain("x" * 10_000, "[@, @, @, @, @]", 7), "t:7: .* over 64 MiB"),
    "loop": ("a: &a [*a]", r"t:1: \*a has no &a that ends before it."),
    "deep": ("[" * 100_000, "t:1: .*values are nested more than 100 deep."),
    "deep by aliases": (chain("x", "[" * 60 + "@" + "]" * 60, 50), "t:3: values are nested"),
    "two documents": ("a: 1\n---\nb: 2", "t:2: a second document"),
    "control character": ("a: 1\nb: \x07", "t:2: contains a control character"),
}


@pytest.mark.parametrize(("text", "message"), REJECTED.values(), ids=REJECTED)
def test_rejected_documents(text, message):
    with pytest.raises(TaskError, match=message):
        parse(text, "t")


@pytest.mark.parametrize(
    "text",
    [
        *("1e3", "-.5", "null", "", "<<", "007", "plain", "\u201cHi\u201d", "a:\xa0b"),
        *("a\x85b", "a\u2028b", "two\nlines", "two\n\xa0lines\n", " a \nb", "word\xa0 " * 40),
    ],
    ids=ascii,
)
def test_written_text_is_read_back_unchanged(text):
    document = {"key": text, "list": [text, 1e-7, 1e22, None], text[:20]: True}
    assert parse(yaml_writer.dump(document), "t") == document
