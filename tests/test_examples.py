"""The example agents, and agents that do no work, on the built-in pack."""

import json
import re
import subprocess
import sys

import pytest
from projects import ROOT, write

from pytest_nlsense import run_agent
from pytest_nlsense.tasks.catalog import Catalog
from pytest_nlsense.tasks.packs import builtin_pack

CORE = Catalog([builtin_pack()]).tasks(["core"])
TASKS = [entry.task for entry in CORE if not entry.require().solver]
MODEL_FREE = [task for task in TASKS if not task.uses_model]
FAILURES = {
    "at_least_for_above": ["1 extra", "Heart rate is 75!", '"HeartRate": 75}'],
    "endless_loop": ["1 s of CPU time", "--nlsense-timeout", "in process_data"],
    "forgotten_f": ["differs", "{reading['HeartRate']}"],
    "forgotten_last_window": ["1 missing", '"readings": 10'],
    "invented_package": ["heartrate_toolkit is not installed"],
    "join_by_position": ["differs", "gap_f"],
    "late_warning": ["the content passes, but", "late by", "(10 min allowed)"],
    "missing_reading": ["TypeError", '"gust_kn": null', "A missing reading is None, as 'gust_kn'"],
    "misspelt_field": ["KeyError: 'adjusted'", "Did you mean 'adjusted_ppm'?"],
    "misspelt_input": ["no stream 'fixs'", "Did you mean 'fixes'?"],
    "misspelt_output": ["Output to 'hurricane' was not scored", "Did you mean 'hurricanes'?"],
    "no_watchdog": ["1 missing"],
    "time_as_text": ["TypeError", "datetime.fromisoformat"],
}


def run_folder(folder, report, *arguments):
    options = [f"--nlsense-agent-dir={folder}", f"--nlsense-report={report}", "--tb=no"]
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *options, *arguments]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    return json.loads((report / "report.json").read_text())["cases"], output


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("examples/buggy/*/*.py")), ids=lambda p: p.parent.name
)
def test_a_buggy_agent_fails_and_says_why(path):
    result = run_agent(path.stem, path=path, pack="builtin", timeout=1)
    assert [result.status] == re.findall(r"Ends as `(\w+)`", path.read_text())
    for words in FAILURES[path.parent.name]:
        assert words in result.message


@pytest.mark.parametrize(
    "seeds", ["0", *(pytest.param(s, marks=pytest.mark.slow) for s in ("1,2,3,4", "5,6,7,8,9"))]
)
def test_every_model_free_solution_passes(tmp_path, seeds):
    arguments = ["-m", "not nlsense_model", f"--nlsense-seed={seeds}", "--nlsense-require-all"]
    cases, _ = run_folder("examples/gen_out", tmp_path, *arguments)
    assert [case["message"] for case in cases if case["status"] != "passed"] == []
    assert len(cases) == len(seeds.split(",")) * len(MODEL_FREE)
    for mode in ("listener", "stream"):
        assert sum(case["mode"] == mode for case in cases) > 0.3 * len(cases)
    # A batch agent is not judged on time, so only the few retrospective tasks need one.
    assert any(case["mode"] == "batch" for case in cases)


def test_every_solution_starts_with_the_canary():
    canary = (ROOT / "tasks/heart/rest_reminder.yaml").read_text("utf-8").splitlines()[0]
    core, perception = (list(ROOT.glob(f"examples/{x}/**/*.py")) for x in ("gen_out", "perception"))
    assert "nlsense-canary" in canary and len(core) >= len(TASKS) and perception
    paths = core + perception
    assert [path for path in paths if not path.read_text("utf-8").startswith(canary)] == []


@pytest.mark.slow
def test_with_no_model_the_other_solutions_are_skipped_with_one_line(tmp_path):
    cases, output = run_folder("examples/gen_out", tmp_path, "-m", "nlsense_model")
    assert [case["status"] for case in cases] == ["skipped"] * (len(TASKS) - len(MODEL_FREE))
    assert output.count("--nlsense-model NAME") == 1


LAZY = {
    "nothing": "def process_data(inputs): return {}",
    "exits": "import os\ndef process_data(inputs): os._exit(0)",
    "raises": """
        from chainstream import Agent, get_stream
        class Raises(Agent):
            def start(self):
                for name in INPUTS:
                    get_stream(self, name).for_each(lambda item: 1 / 0)
    """,
}
# Each task's own example solution, made to emit every item twice.
TWICE = """
from pytest_nlsense.runtime.chainstream import Api as _Api
def _doubled(emit):
    return lambda item: emit(item) or emit(item)
for _name, _emit in list(_Api.current._session.emitters.items()):
    _Api.current._session.emitters[_name] = _Api.current.streams[_name]._emit = _doubled(_emit)
"""


@pytest.mark.slow
def test_agents_that_do_no_work_pass_no_task(tmp_path):
    files = {}
    for task in TASKS:
        inputs = repr([stream.name for stream in task.inputs])
        files |= {f"{n}/{task.name}.py": code.replace("INPUTS", inputs) for n, code in LAZY.items()}
    for task in MODEL_FREE:
        (solution,) = ROOT.glob(f"examples/gen_out/*/{task.name}.py")
        files[f"twice/{task.name}.py"] = solution.read_text() + TWICE
    cases, _ = run_folder(write(tmp_path / "lazy", files), tmp_path / "report")
    assert len(cases) == len(files)
    assert {(case["candidate"], case["status"]) for case in cases} == {
        ("nothing", "mismatch"),
        ("exits", "error"),
        ("raises", "error"),
        ("twice", "mismatch"),
    }
    assert all(c["score"] == pytest.approx(2 / 3) for c in cases if c["candidate"] == "twice")
