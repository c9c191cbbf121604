"""Values that must not match, and outputs that are too large to score."""

import io
import wave

import numpy as np
import pytest
from PIL import Image
from projects import add_task

from pytest_nlsense import run_agent, similarity
from pytest_nlsense.scoring.alignment.matrix import SimilarityMatrix
from pytest_nlsense.scoring.field_comparison import Comparer
from pytest_nlsense.tasks.task import Field, Output


@pytest.mark.parametrize(
    ("expected", "actual", "matches"),
    [
        (7_000_000_002, 7_000_000_005, False),
        (7_000_000_002, "7000000003", False),
        (7_000_000_002.0, 7_000_000_003.0, False),
        (1_767_225_600_000, 1_767_225_601_500, False),
        (1_767_225_600_000, 1_767_225_601_500.5, False),
        (2**63 + 1, 2**63 + 2, False),
        (2**63 + 1, str(2**63 + 1), True),
        (10**20, 1e20, True),
        (7_000_000_002, 7_000_000_002.000001, True),
        (3, 0.1 * 30 + 4e-16, True),
        (1e20, 1e20 + 16384, True),  # floats this large are all whole, and still rounded
        (0.3, 0.1 + 0.2, True),
    ],
)
def test_whole_numbers_are_equal_or_not(expected, actual, matches):
    comparer = Comparer(Output("out", fields=(Field("id", "number", key=True),)))
    assert comparer.matches({"id": expected}, {"id": actual}) == matches
    assert SimilarityMatrix(comparer, [expected], [actual]).rows(0, 1).tolist() == [[matches]]


@pytest.mark.parametrize("value", [float("inf"), -np.inf, np.float32("inf"), np.array([np.inf])])
def test_infinity_is_not_null(value):
    missing = [None] if np.ndim(value) else None
    assert similarity({"out": [{"x": missing}]}, {"out": [{"x": value}]}) == 0
    assert similarity({"out": [{"x": value}]}, {"out": [{"x": value}]}) == 1


def written_out(tmp_path, inputs, output):
    text = f"nlsense: 1\ndescription: x\ninputs: {{in: {inputs}}}\noutputs: {{out: {output}}}"
    return add_task(tmp_path, task=text, reference=None)


def test_an_emitted_infinity_is_a_mismatch_and_nan_is_still_missing(tmp_path):
    task = written_out(tmp_path, "{items: [1]}", "{items: [{x: null}], fields: {x: number}}")
    code = "def process_data(streams): return {'out': [{'x': float('inf')}]}"
    assert 'x: expected null, got "Infinity"' in run_agent(task, code=code).message
    assert run_agent(task, code=code.replace("inf", "nan")).status == "passed"


def test_a_truncated_image_is_the_tasks_fault(pytester):
    inputs = "{items: [{frame: door.jpg}], fields: {frame: image}}"
    task = written_out(pytester.path, inputs, "{items: []}")
    jpeg = io.BytesIO()
    Image.effect_mandelbrot((64, 64), (-2, -1, 1, 1), 50).save(jpeg, "JPEG")
    file = task.with_name("door.jpg")
    file.write_bytes(jpeg.getvalue())
    assert run_agent(task, code="def process_data(streams): 1 / 0").status == "error"
    file.write_bytes(jpeg.getvalue()[:-200])
    result = run_agent(task, code="def process_data(streams): return {}")
    assert result.status == "broken"
    assert "door.jpg cannot be decoded: image file is truncated" in result.message
    pytester.runpytest().assert_outcomes(failed=1)


def test_a_damaged_sound_is_the_tasks_fault(tmp_path):
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, 8000, 0, "NONE", ""))
        writer.writeframes(bytes(1600))
    whole, unknown = file.getvalue(), b"\xff" * 4
    cases = {
        "whole.wav": (whole, None),
        "piped.wav": (whole[:4] + unknown + whole[8:40] + unknown + whole[44:], None),
        "mu_law.wav": (whole[:20] + b"\x07" + whole[21:], None),
        "other_format.mp3": (b"ID3" + bytes(100), None),
        "cut.wav": (whole[:1000], "it is truncated, with 1,000 of its 1,644 bytes"),
        "empty.wav": (b"", "it is empty"),
        "page.wav": (b"<html>Not found</html>", "it is not a WAV file"),
        "no_format.wav": (whole.replace(b"fmt ", b"junk"), "its WAV header is damaged"),
    }
    for name, (content, problem) in cases.items():
        (folder := tmp_path / name).mkdir()
        inputs = f"{{items: [{{clip: {name}}}], fields: {{clip: audio}}}}"
        task = written_out(folder, inputs, "{items: []}")
        task.with_name(name).write_bytes(content)
        result = run_agent(task, code="def process_data(streams): 1 / 0")
        assert result.status == ("broken" if problem else "error"), name
        assert not problem or f"{name} cannot be decoded: {problem}" in result.message


@pytest.mark.slow
@pytest.mark.parametrize("ordered", ["true", "false"])
def test_an_output_that_is_too_large_to_score_still_shows_differences(tmp_path, ordered):
    output = (
        f"{{source: ./out.jsonl, ordered: {ordered}, fields: {{n: {{type: number, key: true}}}}}}"
    )
    task = written_out(tmp_path, "{items: [1]}", output)
    task.with_name("out.jsonl").write_text("".join(f'{{"n": {n}}}\n' for n in range(40_000)))
    code = "def process_data(s): return {'out': [{'n': -n if n % 2 else n} for n in range(40_000)]}"
    result = run_agent(task, code=code)
    assert result.status == "limit"
    assert result.message.splitlines()[2:5] == [
        "out: expected 40,000 items, got 40,000. The first differences:",
        '  - missing  expected[1]  {"n": 1}',
        '  + extra    got[1]  {"n": -1}',
    ]
