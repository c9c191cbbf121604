"""Candidate folders that release 0.1.0 began still open, and `generate` can continue them.

The release wrote the fixtures, with `--strategy cot` against the scripted server. In each
candidate, `high_pulse` is finished, and `second` met an outage after its plan.
"""

import json
import shutil
from pathlib import Path

import msgspec
import pytest
from added_keys import assert_contains
from generating import AGENTS, nlsense, solver
from model_server import ModelServer, error
from projects import TASK, add_task

from pytest_nlsense.generate import job, prompts
from pytest_nlsense.generate.log import GenerationLog

RELEASE = Path(__file__).parent / "release_0_1/generation"
OLD_PLAN = "1. The plan that release 0.1.0 was given."
BUILT_IN = ["--candidate", "m-cot"]
OWN = ["--candidate", "own-templates", "--templates", "my_templates"]
MIXED, RESUMED = "was begun by another version", "another version's prompts: second."


@pytest.fixture
def server():
    with ModelServer(solver) as server:
        yield server


@pytest.fixture
def reword(monkeypatch):
    """Change every built-in template and every brief, as an upgrade may."""

    def reword():
        read, brief_text = prompts._read, job.brief_text

        def reworded(folder):
            prefix = "Reworded.\n" if folder == prompts.BUILT_IN else ""
            return {name: prefix + text for name, text in read(folder).items()}

        monkeypatch.setattr(prompts, "_read", reworded)
        monkeypatch.setattr(job, "brief_text", lambda brief: f"{brief_text(brief)}\nA new fact.")

    return reword


@pytest.fixture
def generate(project, capsys, server, reword):
    shutil.copytree(RELEASE, project.path, dirs_exist_ok=True)
    add_task(project.path, "second")
    reword()

    def generate(*words, model="m", strategy="cot"):
        options = ["--model", model, "--api-url", server.url, "--strategy", strategy]
        config = ["--mode", "batch", "--generation-config", "retries=0"]
        return nlsense(capsys, "generate", *options, *config, *words)

    return generate


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


def log_of(folder, task):
    return json.loads(Path(folder, f"_log/batch/{task}.json").read_bytes())


@pytest.mark.parametrize("candidate", ["m-cot", "own-templates"])
@pytest.mark.parametrize(("task", "finished"), [("high_pulse", True), ("second", False)])
def test_a_log_opens_whole(candidate, task, finished):
    stored = log_of(RELEASE / "gen_out" / candidate, task)
    log = msgspec.convert(stored, GenerationLog)
    assert log.finished is finished
    assert_contains(msgspec.to_builtins(log), stored)


@pytest.mark.parametrize("options", [BUILT_IN, OWN], ids=["built-in templates", "own templates"])
def test_a_candidate_is_continued_with_a_warning(project, generate, server, options):
    add_task(project.path, "third")
    old, new = RELEASE / "gen_out" / options[1], Path("gen_out", options[1])
    result = generate(*options)
    assert result.code == 0 and MIXED in result.err and RESUMED in result.err

    # One request finishes `second` from its stored plan, and two write `third`.
    assert len(server.requests) == 3
    first, last = log_of(new, "second")["exchanges"]
    assert_contains([first], log_of(old, "second")["exchanges"])
    assert last["messages"][1] == {"role": "assistant", "content": OLD_PLAN}
    assert "Reworded." in last["messages"][0]["content"]
    assert "A new fact." in last["messages"][0]["content"]

    changed = [path for path, data in contents(old).items() if contents(new)[path] != data]
    assert changed == [Path("_log/batch/second.json")]
    project.runpytest(f"--nlsense-agent-dir={new}").assert_outcomes(passed=3)
    assert "warning" not in generate(*options).err  # nothing is left to write


def test_an_unfinished_log_is_resumed_when_no_agent_was_finished(generate, server):
    Path("gen_out/m-cot/batch/high_pulse.py").unlink()
    result = generate("second")
    assert (result.code, len(server.requests)) == (0, 1)
    assert RESUMED in result.err and MIXED not in result.err


def test_a_log_is_resumed_again_after_it_was_partly_continued(generate, server):
    Path("gen_out/m-cot/batch").rename("agents")
    Path("gen_out/m-cot/batch").write_text("a file, so that the agent cannot be written")
    assert generate("second").code == 2
    Path("gen_out/m-cot/batch").unlink()
    assert (generate("second").code, len(server.requests)) == (0, 1)
    assert Path("gen_out/m-cot/batch/second.py").read_text() == AGENTS["batch"]


def test_an_outage_keeps_the_stored_replies(generate, server):
    server.script = [error(503)]
    assert generate().code == 2
    assert contents("gen_out") == contents(RELEASE / "gen_out")


@pytest.mark.parametrize("description", ["Report each reading above 120.", "Report each reading"])
def test_a_plan_for_another_description_is_not_reused(project, generate, server, description):
    add_task(
        project.path, "second", task=TASK.replace("Report each reading above 100.", description)
    )
    assert RESUMED not in generate().err
    assert len(server.requests) == 2
    assert OLD_PLAN not in json.dumps(log_of("gen_out/m-cot", "second"))


def test_a_plan_from_another_model_is_not_reused(generate, server):
    Path("gen_out/m-cot/batch/high_pulse.py").unlink()
    assert generate(*BUILT_IN, "second", model="other").code == 0
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("words", "settings", "change"),
    [
        (BUILT_IN, {"model": "other"}, 'model was "m"'),
        (BUILT_IN, {"strategy": "zero-shot"}, 'strategy was "cot"'),
        ([*BUILT_IN, "--templates", "my_templates"], {}, "templates was"),
        (OWN[:2], {}, "templates was"),
        ([*OWN[:2], "--templates", "edited"], {}, "templates was"),
    ],
    ids=["model", "strategy", "templates added", "templates dropped", "templates edited"],
)
def test_a_real_change_of_settings_is_refused(generate, server, words, settings, change):
    Path("edited").mkdir()
    Path("edited/cot_code.md").write_text("Be thorough.")
    result = generate(*words, **settings)
    assert (result.code, server.requests) == (2, [])
    assert f"made with other settings: {change}" in result.err and result.err.count(" is now ") == 1
    assert contents("gen_out") == contents(RELEASE / "gen_out")


def test_force_starts_over_with_todays_prompts(project, generate, server):
    assert "warning" not in generate("--force").err
    assert len(server.requests) == 4
    assert Path("gen_out/m-cot/_log/previous/batch/high_pulse.py").exists()
    add_task(project.path, "third")
    assert "warning" not in generate().err


def test_a_candidate_of_this_version_survives_the_next_upgrade(project, generate, server, reword):
    options = ["--candidate", "new", "--templates", "my_templates"]
    assert generate(*options, "high_pulse").code == 0
    reword()
    assert "templates was" in generate(*options[:2]).err
    result = generate(*options)
    assert result.code == 0 and MIXED in result.err
