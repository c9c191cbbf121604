"""`--nlsense-shrink`: what it prints, and that each scenario fails the bug and passes the fix."""

import json
import os
import re
import shutil
import wave
from pathlib import Path

import pytest
import recorded
import timed
from model_server import ModelServer
from PIL import Image
from projects import RIGHT, ROOT, TASK, WRONG, add_task, cases_in, write

from pytest_nlsense import run_agent

FLAGS = ("--nlsense-agent-dir", "gen_out", "--nlsense-shrink")
CRASHING = RIGHT.replace('item["bpm"] > 100', '1 / (item["bpm"] - 130)')
SAME_ITEMS = 'def agent(events):\n    for _, item in events:\n        yield "out", item\n'


def shrink(project, agents, *more):
    write(project.path / "gen_out", agents)
    return project.runpytest(*FLAGS, *more)


def scenarios(project):
    return sorted(project.path.glob("shrunk/*"))


def statuses(scenario, *agents):
    """Run agents on a copy of a scenario, in a pack that holds nothing else."""
    pack = scenario.parent.parent / "elsewhere" / scenario.stem
    (pack / "tasks/deep").mkdir(parents=True)
    file = shutil.copy(scenario, pack / "tasks/deep")
    paths = [write(pack, {f"{n}.py": code}) / f"{n}.py" for n, code in enumerate(agents)]
    return [run_agent(file, path=path).status for path in paths]


def test_each_candidate_gets_its_own_scenario_and_no_verdict_changes(project):
    agents = {"a/b": WRONG, "a_b": WRONG, "crash": CRASHING, "right": RIGHT}
    write(project.path / "gen_out", {f"{name}/high_pulse.py": x for name, x in agents.items()})
    plain = project.runpytest(*FLAGS[:2], "--nlsense-report", "plain")
    assert plain.stdout.str().count("--nlsense-shrink") == 1
    assert scenarios(project) == []

    result = project.runpytest(*FLAGS, "--nlsense-report", "report")
    result.assert_outcomes(failed=3, passed=1)
    result.stdout.fnmatch_lines(
        [
            "Shrunk from 6 items to 1 in * trials. It still fails with an extra item on 'alerts':",
            '  2026-01-05T08:02:00Z  input     vitals  {"at": "2026-01-05T08:02:00", "bpm": 100}',
            "  2026-01-05T08:02:00Z  emitted   alerts  {*}  <- extra",
            "*It still fails with ZeroDivisionError at gen_out/crash/high_pulse.py:2:",
            '*"bpm": 130}*',
            "Wrote 3 scenarios to shrunk. *",
        ]
    )
    assert "--nlsense-shrink" not in result.stdout.str()
    before, after = (
        {name: case | {"seconds": 0} for name, case in cases_in(project.path / folder).items()}
        for folder in ("plain", "report")
    )
    assert before == after

    for file in scenarios(project):
        file.rename(project.path / "tasks" / file.name)
    project.runpytest(*FLAGS[:2], "--nlsense-report", "kept")
    failed = {
        (re.sub(r"_[0-9a-f]{6}$", "", case["task"]), case["candidate"])
        for case in cases_in(project.path / "kept").values()
        if case["status"] != "passed" and case["task"] != "high_pulse"
    }
    assert {("high_pulse_a_b", "a/b"), ("high_pulse_crash", "crash")} <= failed
    assert "right" not in dict.fromkeys(candidate for _, candidate in failed)
    project.runpytest("tasks", "--ignore", "tasks/heart").assert_outcomes(passed=3)


@pytest.mark.slow
def test_under_xdist_the_controller_writes_the_same_files(project):
    conftest = """
        import os
        from pytest_nlsense.plugin import shrinking

        def spy(*arguments, write=shrinking.write_text):
            with open("writers", "a") as file:
                print(os.environ.get("PYTEST_XDIST_WORKER", "controller"), file=file)
            return write(*arguments)

        shrinking.write_text = spy
    """
    shrink(project, {f"{n}/high_pulse.py": x for n, x in enumerate([WRONG, CRASHING] * 2)})
    write(project.path, {"conftest.py": conftest})
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTEST_XDIST_WORKER", raising=False)
        result = project.runpytest_subprocess(*FLAGS, "-n", "2", "--nlsense-shrink-dir", "other")
    result.assert_outcomes(failed=4)
    assert result.stdout.str().count("Shrunk from 6 items to 1") == 4
    assert Path("writers").read_text().split() == ["controller"] * 4
    serial, parallel = (
        {file.name: file.read_text() for file in Path(folder).iterdir()}
        for folder in ("shrunk", "other")
    )
    assert serial == parallel and len(serial) == 4


def test_a_scenario_of_a_built_in_task_starts_with_the_canary(pytester):
    shrink(pytester, {"rest_reminder.py": "def agent(events):\n    yield from ()\n"})
    (scenario,) = scenarios(pytester)
    canary = (ROOT / "tasks/heart/rest_reminder.yaml").read_text("utf-8").splitlines()[0]
    assert "nlsense-canary" in canary and scenario.read_text("utf-8").splitlines()[0] == canary


def test_a_late_alert_and_a_trailing_timer(project):
    add_task(project.path, task=timed.TIMED, reference=timed.PROMPT)
    silence = timed.SILENCE + "    tick: 30\n"
    add_task(project.path, "silence", task=silence, reference=timed.watchdog(600))
    result = shrink(project, {"high_pulse.py": timed.HOLDING, "silence.py": timed.watchdog(300)})
    result.stdout.fnmatch_lines(
        [
            "*It still fails with a late item on 'alerts':",
            "  2026-01-05T08:01:00Z  input *",
            "  2026-01-05T08:01:00Z  expected *",
            "  2026-01-05T10:54:00Z  emitted *  <- late by 2 h 53 min",
            "*It still fails with an early item on 'alerts':",
        ]
    )
    late, early = scenarios(project)
    assert '_due: "2026-01-05T08:01:00+00:00"' in late.read_text()
    assert statuses(late, timed.HOLDING, timed.PROMPT) == ["mismatch", "passed"]
    assert statuses(early, timed.watchdog(300), timed.watchdog(600)) == ["mismatch", "passed"]
    assert "tick: 30\n" in early.read_text()


ROOMS = """
    nlsense: 1
    description: Name each room that is over its limit while its door is open, with the local hour.
    timezone: Asia/Tokyo
    inputs:
      limits:
        items: [{room: hall, limit: 30}, {room: "1e3", limit: 20}, {room: attic, limit: 40}]
        sample: false
      heat:
        source: heat.csv
        time: {field: at}
        fields:
          at: {type: time, hidden: true, format: "%d.%m.%Y %H:%M", timezone: Europe/Berlin}
          room: text
          celsius: {type: number, column: T, unit: C}
          note: {type: text, hidden: true}
      door: {items: [false, false, true, true, false], time: {every: 300.1}}
    outputs:
      out: {deadline: 600}
"""
OPEN_AND_HOT = """
    from datetime import datetime

    def agent(events):
        limits, is_open = {}, False
        for stream, item in events:
            if stream == "limits":
                limits[item["room"]] = item["limit"]
            elif stream == "door":
                is_open = item
            elif is_open and item["celsius"] > limits[item["room"]]:
                yield "out", f"{item['room']} at {datetime.now().hour}"
"""


def test_tables_several_inputs_hidden_fields_and_a_time_zone(pytester):
    rows = [f"05.01.2026 08:{n:02},1e3,{20 + (n == 17)}C,secret\n" for n in range(30)]
    files = {"tasks/hot.yaml": ROOMS, "raw_data/heat.csv": "at,room,T,note\n" + "".join(rows)}
    write(pytester.path, {**files, "reference_agents/hot.py": OPEN_AND_HOT})
    wrong = OPEN_AND_HOT.replace("now()", "utcnow()")
    result = shrink(pytester, {"hot.py": wrong})
    result.stdout.fnmatch_lines(
        [
            "Shrunk from 38 items to 3 *",
            '*table     limits  {"room": "1e3", "limit": 20}',
            "*input     door    true",
            '  2026-01-05T07:17:00Z*input     heat    {"room": "1e3", "celsius": 21}',
            '*expected  out     "1e3 at 16"*',
            "Items between these were dropped. *",
            "Table rows were dropped. *",
        ]
    )
    (scenario,) = scenarios(pytester)
    assert "secret" not in scenario.read_text() + result.stdout.str()
    assert statuses(scenario, wrong, OPEN_AND_HOT) == ["mismatch", "passed"]


MEDIA = """
    nlsense: 1
    description: Give each picture's width and each sound's size.
    inputs:
      seen: {source: seen.jsonl, fields: {photo: image, burst: images, sound: audio}}
    outputs:
      out: {fields: {width: {type: number, tolerance: 2%}, size: number}}
"""
MEASURE = """
    import os

    def agent(events):
        for _, item in events:
            width = item["photo"].width + item["burst"][1].width
            yield "out", {"width": width, "size": os.path.getsize(item["sound"])}
"""


def test_media_are_embedded(pytester):
    names = [f"label_{n}.png" for n in range(1, 9)]
    rows = [{"photo": name, "burst": names[:2], "sound": "beep.wav"} for name in names]
    files = {"tasks/sizes.yaml": MEDIA, "raw_data/seen.jsonl": "\n".join(map(json.dumps, rows))}
    write(pytester.path, {**files, "reference_agents/sizes.py": MEASURE})
    for width, name in enumerate(names, 1):
        Image.new("RGB", (width, 3)).save(f"raw_data/{name}")
    with wave.open("raw_data/beep.wav", "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(200))
    wrong = MEASURE.replace('item["photo"].width', 'item["photo"].width % 7')
    shrink(pytester, {"sizes.py": wrong}).stdout.fnmatch_lines(["Shrunk from 8 items to 1 *"])
    shutil.rmtree("raw_data")
    (scenario,) = scenarios(pytester)
    assert "label_" not in scenario.read_text()
    assert statuses(scenario, wrong, MEASURE) == ["mismatch", "passed"]


@pytest.mark.parametrize("fields", ["", ", fields: {v: json}"])
def test_awkward_values_survive(pytester, fields):
    values = [
        "1e3",
        "null",
        "\u201cx\u201d",
        "a:\xa0b",
        " \x1b[2J\n#",
        "é😀",
        1.0,
        1e-7,
        {"<<": []},
    ]
    task = "nlsense: 1\ndescription: Copy.\noutputs: {out: {}}\ninputs:\n"
    task += f"  raw: {{source: raw.jsonl{fields}}}\n"
    lines = [{"v": values}, {"v": json.dumps('"[1]"')}, {"v": "[oops"}]
    files = {"tasks/copy.yaml": task, "raw_data/raw.jsonl": "\n".join(map(json.dumps, lines))}
    write(pytester.path, {**files, "reference_agents/copy.py": SAME_ITEMS})
    wrong = SAME_ITEMS.replace("in events", "in list(events)[:2]")
    assert "\x1b" not in shrink(pytester, {"copy.py": wrong}).stdout.str()
    assert statuses(*scenarios(pytester), wrong, SAME_ITEMS) == ["mismatch", "passed"]


def test_faults_are_marked_and_kept(project):
    faults = "time: {field: at}\n        faults: {delay: {share: 0.5, up_to: 600}}"
    add_task(project.path, task=TASK.replace("time: {field: at}", faults))
    wrong = RIGHT.replace('input_streams["vitals"]', 'sorted(input_streams["vitals"], key=str)')
    result = shrink(project, {"high_pulse.py": wrong}, "--nlsense-seed", "0,1,2")
    result.stdout.fnmatch_lines(["Shrunk from 6 items to 2 *", "*input *  <- delayed by *"])
    assert statuses(scenarios(project)[0], wrong, RIGHT) == ["mismatch", "passed"]


def test_without_a_reference_only_an_error_is_shrunk(project):
    add_task(project.path, task=TASK + "        items: []\n", reference=None)
    deadlock = "import threading\n" + RIGHT.strip().replace(
        "> 100", "== 88 and threading.Event().wait()"
    )
    agents = {"crash": CRASHING, "stuck": deadlock, "wrong": WRONG, "spin": "while True: pass"}
    result = shrink(
        project, {f"{n}/high_pulse.py": x for n, x in agents.items()}, "--nlsense-timeout", "0.5"
    )
    result.stdout.fnmatch_lines(
        [
            "The scenario has no expected items: *",
            "Not shrunk: whether a run exceeds a limit depends on *",
            "Shrunk from 6 items to 1 * a deadlock:",
            "Not shrunk: the task's expected items are written out, *",
        ]
    )
    crash, stuck = scenarios(project)
    assert statuses(crash, CRASHING, RIGHT) == ["error", "passed"]
    assert statuses(stuck, deadlock, RIGHT) == ["limit", "passed"]


def test_no_label_and_no_test_recording_is_written(pytester):
    recorded.add_pump_task(pytester.path)
    crash = recorded.AGENT.replace("number < 4", "item['watts'] < 912")
    agents = {"crash/pump_on.py": crash, "wrong/pump_on.py": recorded.AGENT.replace(">", "<")}
    labels = "Not shrunk: this task's labels describe whole recordings, *"
    shrink(pytester, agents).stdout.fnmatch_lines(
        ["Not shrunk: the test recordings are never copied to a file. *", labels]
    )
    assert scenarios(pytester) == []
    shrink(pytester, {}, "--nlsense-split", "practice").stdout.fnmatch_lines(
        ["Shrunk from 4 items of recording north to 1 *", "*<- raises AssertionError", labels]
    )
    (scenario,) = scenarios(pytester)
    assert not re.search(r"state: \W?(on|off)", scenario.read_text())
    assert statuses(scenario, crash, recorded.AGENT) == ["error", "passed"]


def test_a_model_is_called_only_if_that_is_allowed(project):
    ask = "from chainstream.llm import get_model\nget_model().query('Ready?')\n"
    with ModelServer() as server:
        flags = ("--nlsense-model", "m", "--nlsense-api-url", server.url)
        result = shrink(project, {"high_pulse.py": ask + WRONG.strip()}, *flags)
        result.stdout.fnmatch_lines(["Not shrunk: * Allow that with --nlsense-shrink-models."])
        assert len(server.requests) == 1
        result = shrink(project, {}, *flags, "--nlsense-shrink-models")
        result.stdout.fnmatch_lines(["Shrunk from 6 items to 1 *"])


def test_the_budget_a_low_threshold_and_a_folder_that_cannot_be_written(project):
    Path("shrunk").write_text("a file")
    flags = ("--nlsense-shrink-trials", "2", "--nlsense-threshold", "0.95")
    result = shrink(project, {"high_pulse.py": WRONG}, *flags)
    assert result.ret == pytest.ExitCode.TESTS_FAILED
    result.stdout.fnmatch_lines(
        [
            "Shrunk from 6 items to 3 in 2 trials. *",
            "The task passes at 0.95, so it allows some wrong items. *",
            "The trials ran out. *",
            "warning: * cannot be written: * --nlsense-shrink-dir.",
        ]
    )


def test_an_agent_cannot_read_the_scenarios(project):
    write(project.path, {"shrunk/old.yaml": "x", "lib/notes.txt": "x"})
    for name, outcome in (("lib/notes.txt", "passed"), ("shrunk/old.yaml", "failed")):
        reader = f"open({os.path.abspath(name)!r})\n{RIGHT.strip()}"
        write(project.path, {"gen_out/high_pulse.py": reader})
        project.runpytest(*FLAGS[:2], "--nlsense-path", ".").assert_outcomes(**{outcome: 1})


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ((*FLAGS, "--nlsense-shrink-trials", "0"), "--nlsense-shrink-trials must be from 1"),
        ((*FLAGS[:2], "--nlsense-shrink-dir=x"), "has no effect without --nlsense-shrink"),
        (FLAGS[2:], "--nlsense-shrink applies to agents' cases"),
    ],
)
def test_usage_errors(project, flags, message):
    write(project.path, {"gen_out/high_pulse.py": WRONG})
    assert message in project.runpytest(*flags).stderr.str()
