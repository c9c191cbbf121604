import pytest
from projects import RIGHT, TASK, add_task, then_right, write


def test_each_task_file_is_a_check_and_other_yaml_is_left_alone(project):
    write(project.path, {"tasks/deploy.yml": "- name: [another, tool", "ci.yaml": "nlsense: 1"})
    result = project.runpytest("-v")
    result.assert_outcomes(passed=1)
    result.stdout.fnmatch_lines(["tasks/heart/high_pulse.yaml::high_pulse?check? PASSED*"])


def test_a_pack_outside_the_project_is_checked(project, monkeypatch):
    monkeypatch.chdir(project.mkdir("elsewhere"))
    project.runpytest("--nlsense-pack=..").assert_outcomes(passed=1)
    node = "tasks/heart/rest_reminder.yaml"
    project.runpytest("--nlsense-pack=builtin", node).assert_outcomes(passed=1)


UNKEYED = TASK.replace("{type: time, key: true}", "time")


@pytest.mark.parametrize(
    ("task", "reference", "words"),
    [
        (TASK.replace("bpm: number\n", "bpm: int\n"), RIGHT, "Did you mean 'number'?"),
        (TASK, None, "has no reference"),
        (TASK, then_right("1 / 0"), "ZeroDivisionError"),
        (TASK, RIGHT.replace("> 100", "> 900"), "emits nothing on seed 0"),
        (TASK, RIGHT.replace("[item for", "[{'at': item['at']} for"), "do not fit the fields"),
        (
            TASK,
            RIGHT.replace("[item for", "[{**item, 'bpm': __import__('os').urandom(4)[0]} for"),
            "two different outputs",
        ),
        (TASK + "    threshold: 0.6", RIGHT, "emitting everything twice would pass"),
        (TASK + "    threshold: 0", RIGHT, "emitting nothing would pass"),
        (
            UNKEYED.replace("at: time\n", "note: text\n") + "    threshold: 0.9",
            RIGHT.replace("[item for", "[{'bpm': 1, 'note': item['at']} for"),
            "repeating the first expected item would pass",
        ),
        (
            UNKEYED.replace("at: time\n", "note: text\n")
            + "    threshold: 0.9\n    sample: {random: 1}",
            "def process_data(i):\n return {'alerts': [{'bpm': 1, 'note': i['vitals'][0]['at']}]}",
            "the answer for seed",
        ),
    ],
)
def test_a_flawed_task_fails_its_check(pytester, task, reference, words):
    add_task(pytester.path, task=task, reference=reference)
    result = pytester.runpytest()
    result.assert_outcomes(failed=1)
    assert words in result.stdout.str()


def test_inline_expected_items_may_be_empty(pytester):
    add_task(pytester.path, task=TASK + "        items: []", reference=None)
    pytester.runpytest().assert_outcomes(passed=1)


@pytest.mark.parametrize("workers", ["0", "1"])
def test_mutants_survive_when_the_data_misses_a_boundary(project, workers):
    result = project.runpytest("--nlsense-mutants", "-n", workers)
    result.stdout.fnmatch_lines(["2 of 2 mutants fail (100.0%)."])
    write(
        project.path, {"raw_data/vitals.csv": "at,bpm\n2026-01-05T08:00,130\n2026-01-05T08:01,70"}
    )
    result = project.runpytest("--nlsense-mutants", "-n", workers)
    result.assert_outcomes(passed=1)
    result.stdout.fnmatch_lines(["*high_pulse.py:2: *> 100 -> *>= 100", "0 of 2 mutants fail*"])
