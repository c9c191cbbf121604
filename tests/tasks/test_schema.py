import json

import pytest
from jsonschema import Draft202012Validator
from projects import ROOT
from task_files import EVERY_KEY, INVALID_EDITS, changed

from pytest_nlsense.data.times import EPOCH_UNITS
from pytest_nlsense.tasks import parser, stream_parser
from pytest_nlsense.tasks.packs import builtin_pack
from pytest_nlsense.tasks.task import MAX_LIMITS, Limits
from pytest_nlsense.tasks.yaml_tree import parse

SCHEMA = json.loads((ROOT / "docs/schemas/task.schema.json").read_text("utf-8"))
TOP, PARTS = SCHEMA["properties"], SCHEMA["$defs"]
VALIDATOR = Draft202012Validator(SCHEMA)


def test_it_is_a_schema():
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize(
    ("part", "keys"),
    [
        (SCHEMA, parser.TASK_KEYS),
        (TOP["limits"], parser.LIMIT_KEYS),
        (PARTS["input"], stream_parser.INPUT_KEYS),
        (PARTS["output"], stream_parser.OUTPUT_KEYS),
        (PARTS["input_field"], stream_parser.INPUT_FIELD_KEYS),
        (PARTS["output_field"], stream_parser.OUTPUT_FIELD_KEYS),
    ],
)
def test_its_keys_are_the_parsers_and_each_is_described(part, keys):
    assert set(part["properties"]) == set(keys)
    assert all(key["description"] for key in part["properties"].values())


def test_its_choices_and_limits_are_the_parsers():
    assert tuple(PARTS["type"]["enum"]) == stream_parser.TYPES
    assert tuple(TOP["difficulty"]["enum"]) == parser.DIFFICULTIES
    assert tuple(TOP["uses_model"]["enum"]) == parser.MODEL_KINDS
    assert {*EPOCH_UNITS, "excel"} <= set(PARTS["input_field"]["properties"]["format"]["examples"])
    for name, limit in TOP["limits"]["properties"].items():
        assert (limit["default"], limit["maximum"]) == (getattr(Limits(), name), MAX_LIMITS[name])


def test_every_shipped_task_is_valid():
    files = [*builtin_pack().task_files(), *ROOT.glob("examples/**/tasks/**/*.yaml")]
    assert len(files) > 100
    VALIDATOR.validate(parse(EVERY_KEY, "t.yaml"))
    assert [file.name for file in files if not VALIDATOR.is_valid(parser.read_document(file))] == []


@pytest.mark.parametrize(("old", "new"), [edit[:2] for edit in INVALID_EDITS])
def test_it_refuses_what_the_parser_refuses(old, new):
    assert not VALIDATOR.is_valid(parse(changed(old, new), "t.yaml"))
