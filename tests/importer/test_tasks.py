import contextlib
import io
import shutil
from types import SimpleNamespace

import pytest
import yaml
from mini_checkout import make_checkout
from model_server import ModelServer
from projects import write

from pytest_nlsense import run_agent
from pytest_nlsense.cli import main


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def convert(checkout, out, *options):
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        code = main(["import", "chainstream", str(checkout), "--out", str(out), *options])
    return code, printed.getvalue().replace(f"{checkout}/ChainStreamSandBox/", "")


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    """A pack whose checkout has been deleted."""
    folder = tmp_path_factory.mktemp("import")
    checkout = make_checkout(folder / "checkout")
    before = snapshot(checkout)
    code, printed = convert(checkout, folder / "pack")
    is_untouched = snapshot(checkout) == before
    shutil.rmtree(checkout)
    return SimpleNamespace(pack=folder / "pack", code=code, text=printed, is_untouched=is_untouched)


@pytest.fixture
def checkout(tmp_path):
    return make_checkout(tmp_path / "checkout")


def expected(imported, name, **options):
    (reference,) = imported.pack.glob(f"reference_agents/*/{name}.py")
    result = run_agent(name, path=reference, pack=imported.pack, **options)
    assert result.status == "passed", result.message
    return result.expected["seen"]


def declaration(pack, name):
    (file,) = pack.glob(f"tasks/*/{name}.yaml")
    return yaml.safe_load(file.read_text("utf-8"))


def arrivals(imported, name):
    return [(each["stream"], each["after"], each["item"]) for each in expected(imported, name)]


def test_it_warns_first_goes_on_after_failures_and_leaves_the_checkout_alone(imported):
    assert "with your rights" in imported.text.splitlines()[0]
    assert "Converted 8 of 16 tasks" in imported.text
    assert "A model is needed for 1." in imported.text
    assert "--all would add 2 tasks" in imported.text
    assert "Loading" not in imported.text and "Traceback" not in imported.text
    assert (imported.code, imported.is_untouched) == (1, True)
    assert (imported.pack / "LICENSE.chainstream").read_text() == "The terms."


@pytest.mark.parametrize(
    "line",
    [
        "NoData lacks raw_data/rain.csv",
        "NoFolder lacks raw_data/photos",
        "DamagedArchive lacks raw_data/cut/data/a.csv, and raw_data/cut/data.zip cannot be unzip",
        "Buggy raises KeyError: 'count' (at tasks/kitchen_task/__init__.py:",
        "Exits ends the Python process, with exit code 7.",
        "SendsASet sends a value of type set in 'nested' of 'kettle'.",
        "MixesTypes sends both image and other values in 'frame'",
        "NotImportable cannot be imported: ModuleNotFoundError: No module named 'a_package_",
        "Raises: its cases are `broken`",
        "EmitsNothing: its reference emits nothing",
    ],
)
def test_it_says_what_each_task_lacks(imported, line):
    assert f"\n  {line}" in imported.text


def test_items_arrive_as_they_were_sent_with_their_undescribed_keys(imported):
    rest = {"note": "007 é", "nested": {"a": [None, True]}}
    sent = [{"celsius": 99.0, **rest}, {"celsius": 20, **rest}, {"other": "[1]"}]
    got = arrivals(imported, "Burst")
    assert got == [("lid", 0, "open"), *(("kettle", 0, item) for item in sent)]
    assert [type(item["celsius"]) for _, _, item in got[1:3]] == [float, int]
    assert "Burst" not in imported.text


def test_sleeps_become_times(imported):
    assert [after for _, after, _ in arrivals(imported, "Paced")] == [0, 3600, 7200]
    task = declaration(imported.pack, "Paced")
    assert (task["inputs"]["kettle"]["time"], task["run_on"]) == ({"every": 3600}, 3604)


def test_interleaved_inputs_keep_their_order_and_gain_no_key(imported):
    assert arrivals(imported, "Interleaved") == [
        ("kettle", 0, {"celsius": 1}),
        ("lid", 0, {"open": True}),
        ("kettle", 0, {"celsius": 2}),
        ("lid", 2.5, {"open": False}),
    ]


def test_images_come_from_an_archive_and_keep_the_tasks_changes(imported):
    assert expected(imported, "Clip") == [
        {"pixels": [10, 20, 10], "size": [2, 2], "rest": [5.0, "12"]}
    ]
    assert (imported.pack / "tasks/garden/Clip.yaml").exists()
    assert declaration(imported.pack, "Clip")["tags"] == ["garden", "kitchen_things"]


@pytest.mark.parametrize("name", ["Burst", "Clip"])
def test_the_brief_has_every_description(imported, name, capsys):
    assert main(["show", name, "--pack", str(imported.pack)]) == 0
    brief = capsys.readouterr().out
    for text in ("it's a kettle", "the water's heat, float", "`absent`: never sent", "a copy"):
        assert text in brief
    assert "Write to `seen`: What came" in brief


def test_only_a_reference_that_queries_needs_a_model(imported):
    assert declaration(imported.pack, "Asks")["uses_model"] == "text"
    assert "uses_model" not in declaration(imported.pack, "NeverAsks")
    with ModelServer(lambda request: request.prompt.upper()) as server:
        items = expected(imported, "Asks", model="scripted", api_url=server.url)
    assert items == [{"reply": "IS IT HOT?"}]


def test_a_users_own_task_converts_and_an_edit_is_replaced_only_with_force(checkout, tmp_path):
    own = """
        import chainstream as cs
        from ChainStreamSandBox.tasks.kitchen_task import Unlisted

        class Mine(Unlisted):
            def init_input_stream(self, runtime):
                raise NotImplementedError

            def init_environment(self, runtime):
                self.streams = [cs.create_stream(self, "kettle")]
                cs.create_stream(self, "seen").for_each(print)
    """
    file, pack = write(tmp_path, {"own.py": own}) / "own.py", tmp_path / "pack"
    options = ["--include", str(file), "--task", "Mine", "--metric", "chainstream-hard-ed"]
    assert convert(checkout, pack, *options)[0] == 0
    task = declaration(pack, "Mine")
    assert [*task["inputs"], *task["outputs"]] == ["kettle", "seen"]
    assert task["metric"] == "chainstream-hard-ed"
    reference = pack / "reference_agents/kitchen_things/Mine.py"
    reference.write_text("# my fix")
    code, text = convert(checkout, pack, *options)
    assert (code, reference.read_text()) == (1, "# my fix") and "pass --force" in text
    assert convert(checkout, pack, *options, "--force")[0] == 0
    assert "class Answer" in reference.read_text()


def test_a_sound_is_copied_and_a_key_that_becomes_none_is_reported(checkout, tmp_path):
    own = """
        from ChainStreamSandBox.tasks.kitchen_task import DATA, Unlisted

        class Hears(Unlisted):
            answer = "{'bytes': len(open(item['sound'], 'rb').read()), 'room': item['room']}"

            def send(self, kettle):
                (DATA / "a.wav").write_bytes(b"RIFF1234")
                sound = {"sound": str(DATA / "a.wav")}
                kettle([sound | {"room": "hall"}, sound])
    """
    file, pack = write(tmp_path, {"own.py": own}) / "own.py", tmp_path / "pack"
    _, text = convert(checkout, pack, "--include", str(file), "--task", "Hears")
    assert "Hears: input item 2, on 'kettle', is not as the task sent it." in text
    items = expected(SimpleNamespace(pack=pack), "Hears")
    assert items == [{"bytes": 8, "room": "hall"}, {"bytes": 8, "room": None}]


@pytest.mark.slow
def test_all_takes_every_class_and_a_task_that_hangs_is_stopped(checkout, tmp_path):
    _, text = convert(checkout, tmp_path / "pack", "--all", "--timeout", "8")
    assert "Converted 9 of 18 tasks" in text
    assert "Hangs takes over 8 s." in text
    assert declaration(tmp_path / "pack", "Unlisted")


@pytest.mark.parametrize(
    ("folder", "out", "options", "message"),
    [
        ("", "pack", [], "is not a ChainStream checkout: it has no ChainStreamSandBox/tasks/"),
        ("absent", "pack", [], "is not a ChainStream checkout: it is not a folder"),
        ("checkout", "checkout/pack", [], "is inside the checkout"),
        ("checkout", "pack", ["--task", "Brust"], "Did you mean 'Burst'?"),
        ("checkout", "pack", ["--include", "absent.py"], "is neither a Python file nor"),
        ("checkout", "pack", ["--include", "json"], "json has no subclass of"),
        ("checkout", "pack", ["--metric", "aligend"], "Did you mean 'aligned'?"),
    ],
)
def test_bad_arguments_get_one_message(checkout, tmp_path, folder, out, options, message):
    code, text = convert(tmp_path / folder, tmp_path / out, *options)
    assert code == 2 and message in text.splitlines()[-1]
    assert not (tmp_path / out).exists()
