"""The field type `images`, from the data file to agents, briefs and starter files."""

import json

import pytest
from data_files import fields, load, load_error, save, sources, task_of
from msgspec.structs import replace
from PIL import Image

from pytest_nlsense import run_agent
from pytest_nlsense.data.infer.inputs import infer_input
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.scaffold.new_agent import render_agent
from pytest_nlsense.tasks.brief import make_brief
from pytest_nlsense.tasks.task import Output

CLIP = fields(frames="images")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "clip").mkdir()
    for number in (1, 2, 10):
        Image.new("L", (2, 2), number).save(tmp_path / "clip" / f"{number}.png")
    return tmp_path


@pytest.mark.parametrize(
    ("name", "text", "numbers"),
    [
        ("a.json", '[{"frames": ["clip/10.png", "clip/1.png"]}]', [10, 1]),
        ("a.json", '[{"frames": []}]', []),
        ("a.csv", "n,frames\n1,\"['clip/2.png', 'clip/2.png']\"\n", [2, 2]),
        ("a.csv", "n,frames\n1,clip/*.png\n", [1, 2, 10]),
    ],
)
def test_a_cell_is_a_list_or_a_glob(folder, name, text, numbers):
    (item,) = load(folder / name, text, fields=CLIP).items
    assert item["frames"] == [str(folder / "clip" / f"{n}.png") for n in numbers]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (["clip/1.png", "clip/3.png"], "lists 'clip/3.png', which names no file"),
        (["clip/1.png", None], "is not a list of paths"),
        (3, "is not a list of paths"),
        ("clip/*.jpg", "matches no file"),
    ],
)
def test_a_bad_cell_is_named(folder, cell, message):
    assert message in load_error(folder / "a.json", json.dumps([{"frames": cell}]), fields=CLIP)


def test_it_is_inferred_and_its_paths_stay_out_of_briefs(folder):
    rows = [{"frames": ["clip/1.png"], "absent": ["clip/4.png"]}]
    spec = infer_input(save(folder / "a.json", json.dumps(rows)), sources())
    assert [field.type for field in spec.fields] == ["images", "json"]
    task = replace(task_of(spec), outputs=(Output("out"),))
    brief = make_brief(task, build_timeline(task, 0, sources()))
    assert brief.inputs[0].examples[0]["frames"] == "<a list of PIL.Image>"
    starter = render_agent(brief, "batch")
    assert "frames: list[Image] | None" in starter and "import Image" in starter


def test_an_agent_gets_the_images_in_order_and_can_prompt_with_them(folder):
    declared = {"frames": "images"}
    task = {
        "nlsense": 1,
        "description": "Pass the clips on.",
        "inputs": {"a": {"items": [{"frames": "clip/*.png"}], "fields": declared}},
        "outputs": {"out": {"fields": declared}},
        "reference": "./same.py",
    }
    save(folder / "clips.yaml", json.dumps(task))
    save(folder / "same.py", "def process_data(inputs):\n    return {'out': inputs['a']}\n")
    agent = """
from chainstream.llm import make_prompt
def process_data(inputs):
    frames = inputs["a"][0]["frames"]
    print([frame.getpixel((0, 0)) for frame in frames])
    print([part["type"] for part in make_prompt(frames)[0]["content"]])
    return {"out": [{"frames": frames[::STEP]}]}
"""
    result = run_agent(folder / "clips.yaml", code=agent.replace("STEP", "1"))
    assert result.status == "passed", result.message
    assert result.stdout.splitlines() == ["[1, 2, 10]", str(["image_url"] * 3)]
    assert run_agent(folder / "clips.yaml", code=agent.replace("STEP", "-1")).status == "mismatch"
