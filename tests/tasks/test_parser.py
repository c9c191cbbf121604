import os
import random
import re

import pytest
from task_files import EVERY_KEY, INVALID_EDITS, RELEASED_KEYS, changed, read

from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks import parser, stream_parser
from pytest_nlsense.tasks.task import Field, Input, Limits, Output, Sample, Task


def test_a_file_of_format_1_always_opens(tmp_path):
    data = tmp_path / "raw_data"
    vitals = Input(
        "vitals",
        "One reading a minute.",
        path=str(data / "ecg/heart_rate.json"),
        records="data.points",
        missing=("-999", "?"),
        where={"strap": ["a", "b"], "worn": True},
        time_field="at",
        fields=(
            Field("at", "time", format="%d.%m.%Y %H:%M", timezone="Europe/Berlin"),
            Field(
                "bpm", "number", "beats per minute", column="Heart Rate", decimal=",", unit="bpm"
            ),
            Field("truth", "label", hidden=True),
            Field("note", "text"),
            Field("moving", "bool"),
            Field("extra", "json"),
            Field("photo", "image"),
            Field("sound", "audio"),
        ),
    )
    compared = (
        Field("at", "time", key=True, tolerance=30),
        Field("bpm", "number", "as read", tolerance=0.02, relative=True),
    )
    assert read(tmp_path, RELEASED_KEYS) == Task(
        name="t",
        description="Report each reading above 100, at the café.",
        file=str(tmp_path / "t.yaml"),
        data_dir=str(data),
        difficulty="easy",
        tags=("filter", "heart"),
        agent="pulse",
        reference=str(tmp_path / "reference_agents/heart/pulse.py"),
        solver=str(tmp_path / "solver.py"),
        metric="accuracy",
        threshold=0.95,
        sample=Sample("consecutive", 200),
        run_on=1200,
        tick=0.5,
        uses_model="text",
        limits=Limits(timeout=20, memory=512, model_calls=0, output_items=50),
        inputs=(
            vitals,
            Input("contacts", items=[{"name": "Ada"}], sampled=False),
            Input("steps", use="csv", options={"path": "steps.txt"}, every=60),
        ),
        outputs=(
            Output("alerts", "One for each such reading.", compared, ordered=False),
            Output("totals", items=[{"count": 3}]),
            Output("stored", path=str(tmp_path / "expected.jsonl")),
        ),
    )


def test_the_sample_file_uses_every_key():
    modules = (parser, stream_parser)
    keys = {k for m in modules for name in dir(m) if name.endswith("_KEYS") for k in vars(m)[name]}
    assert "tolerance" in keys and keys <= set(re.findall(r"(\w+):", EVERY_KEY))


def test_defaults(tmp_path):
    minimal = "nlsense: 1\ndescription: d\ninputs: {a: {items: []}}\noutputs:\n  b:\n"
    task = read(tmp_path, minimal)
    assert (task.agent, task.metric, task.threshold) == ("t", "aligned", 1)
    assert task.limits == Limits(10, 1024, 1000, 100_000)
    assert task.reference == str(tmp_path / "reference_agents/t.py")
    assert read(tmp_path, minimal + "uses_model: image").threshold == 0.9
    assert read(tmp_path, minimal + "    items: []").reference is None
    assert read(tmp_path, "- name: another tool's tasks") is None


# Errors that the schema cannot detect: YAML typos, and keys that contradict each other.
TYPOS = [
    ("{field: at}", "{field: att}", "time.field: there is no field 'att'. Did you mean 'at'?"),
    ("{field: at}", "{field: note}", "Declare it as `note: time`."),
    ("  totals:", "  steps:", "outputs.steps: is also the name of an input."),
    ("    records:", "\trecords:", "Indent with spaces"),
    ("ecg/heart_rate.json", "“ecg/heart_rate.json”", "is in curly quotes"),
    ("Ada", "‘Ada’", "is in curly quotes"),
    ('decimal: ","', "decimal: “,”", "is in curly quotes"),
    ("ecg/heart_rate.json", r'"ecg\heart_rate.json"', "a backslash starts an escape"),
    ("ecg/heart_rate.json", r'"ecg\new.json"', "a backslash starts an escape"),
    ("ecg/heart_rate.json", r'"C:\Users\a.json"', "a backslash starts an escape"),
    ("ecg/heart_rate.json", "*.json", "Put a value that starts with * in quotes."),
    ('"%d.%m.%Y %H:%M"', "%Y-%m-%d", "Put a value that starts with % in quotes."),
    ('decimal: ","', "decimal: ", "'decimal' has no value."),
    ("tolerance: 30", "tolerance: 0,5", "write 0.5 for 0,5"),
    ("count: 3", "count: 3,5", "write 0.5 for 0,5"),
    ("Ada", "Lovelace, Ada", "put text that contains a comma in quotes"),
    ("every: 60", "every:60", "Put a space after the colon."),
    ("[filter, heart]", "filter, heart", "Put it in brackets"),
    (
        "One reading a minute.",
        "Note: one a minute.",
        "put text that contains ': ' or '#' in quotes",
    ),
]


@pytest.mark.parametrize(("old", "new", "words"), INVALID_EDITS + TYPOS)
def test_an_error_names_the_file_the_line_and_the_fix(old, new, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TaskError) as caught:
        read(tmp_path, changed(old, new))
    line = EVERY_KEY.partition(old)[0].count("\n") + 1
    assert str(caught.value).startswith(f"t.yaml:{line}: ") and words in str(caught.value)


VARIANTS = {
    "BOM": EVERY_KEY.encode("utf-8-sig"),
    "UTF-16": EVERY_KEY.encode("utf-16"),
    "UTF-16 with no mark": EVERY_KEY.encode("utf-16-be"),
    "Windows-1252": EVERY_KEY.encode("cp1252"),
    "CRLF": EVERY_KEY.replace("\n", "\r\n"),
    "CR": EVERY_KEY.replace("\n", "\r"),
    "no-break spaces": EVERY_KEY.replace("  ", "\xa0\xa0").replace(": ", ":\xa0"),
    "a code fence": f"```yaml\n{EVERY_KEY}```\n",
    "backslashes": EVERY_KEY.replace("ecg/", "ecg\\").replace("./", ".\\"),
    "yes and no": EVERY_KEY.replace("key: true", "key: Yes").replace("false", "no"),
    "quoted numbers": re.sub(r"(nlsense|threshold|tolerance): ([\d.%]+)", r'\1: "\2"', EVERY_KEY),
    "capitals": EVERY_KEY.replace("easy", "Easy").replace(": number", ": NUMBER"),
}


@pytest.mark.parametrize("content", VARIANTS.values(), ids=VARIANTS)
def test_encodings_and_spellings_give_the_same_task(content, tmp_path):
    assert read(tmp_path, content) == read(tmp_path, EVERY_KEY)


def test_a_file_over_4_mib_is_refused_without_being_read(tmp_path):
    read(tmp_path, EVERY_KEY)
    os.truncate(tmp_path / "t.yaml", 50 << 30)  # sparse
    with pytest.raises(TaskError, match="4 MiB at most"):
        parser.read_document(tmp_path / "t.yaml")


JUNK = (
    *"[]{}:,-#&*!|>'\"%@\\\t\n \x00\xa0“",
    *("null", "true", "[]", "{}", "[[1]]", "{a: {b: 1}}", "-1", "0", "1e999", "9" * 400, "nan%"),
    *('"\\0"', '"~\\0"', "~nobody/x", '"\\ud800"', "&a", "*a", "<<", "\n---\n", "? ", '""'),
)


def mangled(rng):
    tokens = re.findall(r'"[^"]*"|\{[^{}]*\}|[\w./%]+|\s+|.', EVERY_KEY)
    for _ in range(rng.randint(1, 2)):
        at = rng.choice([n for n, token in enumerate(tokens) if token.strip()])
        tokens[at] = rng.choice(["", rng.choice(tokens), *rng.sample(JUNK, 3)])
    data = "".join(tokens).encode(rng.choice(["utf-8", "utf-8", "utf-16"]))
    return data[: rng.randrange(len(data))] if rng.random() < 0.1 else data


@pytest.mark.filterwarnings("ignore:.*Save it as UTF-8")
def test_a_mangled_file_gives_a_task_or_a_task_error(tmp_path):
    rng, opened = random.Random(0), 0
    for _ in range(2000):
        data = mangled(rng)
        try:
            task = read(tmp_path, data)
        except TaskError as error:
            assert re.match(r".*t\.yaml:\d+: ", str(error)), data
        else:
            assert isinstance(task, Task) or not parser.is_task(
                parser.read_document(tmp_path / "t.yaml")
            )
            opened += 1
    assert 100 < opened < 1900
