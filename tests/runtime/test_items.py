"""What batch agents return, what items may hold, and media."""

import json
import wave
import zipfile

import pytest
from PIL import Image
from projects import write
from replay import emitted, listener, replay

from pytest_nlsense import run_agent


def returning(value, top=""):
    return f"{top}\ndef process_data(inputs):\n    return {value}\n"


@pytest.mark.parametrize(
    "value",
    ['{"out": (1, 2)}', "'{\"out\": [1, 2]}'", "'Here:\\n```json\\n{\"out\": [1, 2]}\\n```'"],
)
@pytest.mark.parametrize("kind", ["def", "async def"])
def test_a_batch_result_may_be_json_text(tmp_path, value, kind):
    assert emitted(tmp_path, returning(value).replace("def", kind), {"a": []}) == [1, 2]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("None", "process_data returned None. It must return {'out': [...]}."),
        ("[1]", "returned a value of type list"),
        ("'no idea'", "text that is not JSON"),
        ("{'out': {'n': 1}}", "for 'out', not a list of items"),
        ("{'out': [object()]}", "holds a object, which is not data"),
        ("{'out': [{'f': print}]}", "which is not data"),
        ("{'out': [(x := []).append(x) or x]}", "holds itself"),
        ("{'out': [eval('[' * 90 + ']' * 90)]}", "nested over 64 deep"),
        ("{'out': [10 ** 5000]}", "not data"),
    ],
)
def test_output_that_is_not_data_is_an_error(tmp_path, value, words):
    result = replay(tmp_path, returning(value), {"a": []})
    assert result.status == "error"
    assert words in result.message
    assert "Traceback" not in result.message + result.stdout


def test_values_become_plain_data(tmp_path):
    top = "import datetime, decimal, collections, numpy as np, pandas as pd"
    values = {
        "np.float32(1.5)": 1.5,
        "np.int64(2)": 2,
        "np.bool_(True)": True,
        "np.array([[1.0, np.nan]])": [[1.0, None]],
        "np.str_('a')": "a",
        "float('nan')": None,
        "float('inf')": "Infinity",
        "pd.NA": None,
        "pd.NaT": None,
        "datetime.datetime(2026, 1, 5, 8)": "2026-01-05T08:00:00",
        "pd.Timestamp('2026-01-05 08:00')": "2026-01-05T08:00:00",
        "np.datetime64('2026-01-05T08:00:00.000000000')": "2026-01-05T08:00:00",
        "decimal.Decimal('0.1')": "0.1",
        "collections.deque([1])": [1],
        "collections.Counter('aa')": {"a": 2},
        "{1: 'a', None: 'b'}": {"1": "a", "None": "b"},
        "'a\\ud800'": "a\ufffd",
    }
    code = returning(f"{{'out': [{', '.join(values)}]}}", top)
    assert emitted(tmp_path, code, {"a": []}) == list(values.values())


def test_an_item_is_copied_when_it_is_emitted(tmp_path):
    code = listener("item = {'n': [1]}; out.add_item(item); item['n'].append(2)")
    assert emitted(tmp_path, code, {"a": []}) == [{"n": [1]}]


@pytest.mark.parametrize("inside", ["", "media.zip/"])
def test_media_arrive_unnamed_and_compare_by_content(tmp_path, inside):
    for name, colour in (("cat", "red"), ("dog", "blue")):
        Image.new("RGB", (4, 3), colour).save(tmp_path / f"{name}.png")
    with wave.open(str(tmp_path / "bark.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(160))
    if inside:
        with zipfile.ZipFile(tmp_path / "media.zip", "w") as archive:
            for name in ("cat.png", "dog.png", "bark.wav"):
                archive.write(tmp_path / name, name)
                (tmp_path / name).unlink()
    fields = {"photo": "image", "clip": "audio"}
    items = [{"photo": f"{inside}{n}.png", "clip": f"{inside}bark.wav"} for n in ("cat", "dog")]
    task = {
        "nlsense": 1,
        "description": "Pass the items on.",
        "inputs": {"a": {"items": items, "fields": fields}},
        "outputs": {"out": {"fields": fields}},
        "reference": "./same.py",
    }
    write(tmp_path, {"media.yaml": json.dumps(task), "same.py": returning("{'out': inputs['a']}")})
    looking = """
import wave
def process_data(inputs):
    for item in inputs["a"]:
        print(item, vars(item["photo"]), item["photo"].getpixel((0, 0)))
        print("frames", wave.open(item["clip"]).getnframes())
    return {"out": [{**item, "photo": item["photo"].copy()} for item in inputs["a"]]}
"""
    result = run_agent(tmp_path / "media.yaml", code=looking)
    assert result.status == "passed", result.message
    assert "(255, 0, 0)" in result.stdout and "frames 80" in result.stdout
    assert not any(name in result.stdout for name in ("cat.png", "dog", "bark"))
    swapped = run_agent(tmp_path / "media.yaml", code=returning("{'out': inputs['a'][::-1]}"))
    assert swapped.status == "mismatch"
