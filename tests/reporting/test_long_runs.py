"""Samples, seeds, repeats and resuming, tested through pytest."""

import ctypes
import random
import signal
import subprocess
import textwrap
import time
from contextlib import closing
from xml.etree import ElementTree

import pytest

from pytest_nlsense.reporting.folder import ReportFolder


def test_samples_seeds_and_repeats_each_make_a_case(project):
    for number, cut in ((1, 2), (2, 0), (3, 1)):
        project.agent(f"model/above_60.{number}", cut)
    done = project.run("-k", "above_60", "--nlsense-seed=0,7", "--nlsense-repeat=2")
    assert done.returncode == 1 and "pass@3" in done.stdout
    statuses = project.cases("status")
    assert len(statuses) == 12
    assert {name for name, status in statuses.items() if status == "passed"} == {
        f"above_60[batch-model-sample2{rest}]"
        for rest in ("", "-repeat1", "-seed7", "-seed7-repeat1")
    }
    [entry] = project.report()["summary"]
    assert entry["pass_at"] == {"1": pytest.approx(1 / 3), "3": 1}
    assert entry["best_of"]["1"] < entry["best_of"]["3"] == 1
    assert entry["tasks_total"] == 1


@pytest.mark.parametrize("required", [[], ["--nlsense-require-all"]])
def test_omitting_a_hard_task_lowers_score_all(project, required):
    project.agent("dodger/above_60")
    project.agent("honest/above_60")
    project.agent("honest/above_70", cut=8)
    project.run(*required)
    honest, dodger = project.report()["summary"]
    assert (honest["candidate"], dodger["tasks"], dodger["tasks_total"]) == ("honest", 1, 3)
    assert dodger["score"] > honest["score"]
    assert dodger["score_all"] == pytest.approx(1 / 3)
    assert dodger["statuses"]["missing"] == (2 if required else 0)


def journal_length(project):
    path = project.path / "out" / "cases.jsonl"
    return path.read_bytes().count(b"\n") if path.exists() else 0


@pytest.mark.slow
def test_a_run_killed_ten_times_matches_an_uninterrupted_one(project):
    for task in project.tasks:
        project.agent(f"good/{task}")
        project.agent(f"poor/{task}", cut=1, first="assert streams['vitals'][0]['bpm'] % 2")
    options = ["--nlsense-seed=" + ",".join(map(str, range(20)))]
    project.run(*options, "--tb=no", "--nlsense-report=unbroken")

    rng = random.Random(0)
    command = project.command(*options, "--tb=no", "--nlsense-report=out", "--nlsense-resume")
    # Kill after some number of cases plus a random delay. The first kill is during startup,
    # and the last is while the reports are being written.
    for cases in [0, *sorted(rng.sample(range(1, 100), 8)), 120]:
        with subprocess.Popen(command, cwd=project.path, stdout=subprocess.DEVNULL) as process:
            while journal_length(project) < cases and process.poll() is None:
                time.sleep(0.002)
            time.sleep(rng.random() * (0.01 if cases else 0.5))
            finished = journal_length(project)
            process.kill()
        assert journal_length(project) >= finished
        assert process.returncode == -signal.SIGKILL or cases == 120

    done = project.run(*options, "--tb=no", "--nlsense-resume")
    assert done.returncode == 1
    assert project.stable_results() == project.stable_results("unbroken")
    assert all(project.cases("resumed").values())
    assert journal_length(project) == 120


@pytest.mark.slow
def test_resuming_reruns_just_what_changed_and_reports_everything(project):
    for task in project.tasks:
        project.agent(f"a/{task}")
        project.agent(f"b/{task}", cut=1)

    def rerun(*options):
        done = project.run("--nlsense-resume", "--junitxml=junit.xml", *options)
        assert done.returncode == 1
        assert len(ElementTree.parse(project.path / "junit.xml").findall(".//testcase")) == 6
        return [name for name, resumed in project.cases("resumed").items() if not resumed]

    assert len(rerun()) == 6
    journal = project.path / "out" / "cases.jsonl"
    journal.write_bytes(journal.read_bytes() * 2 + journal.read_bytes()[:300])
    project.agent("b/above_70")
    assert rerun() == ["above_70[batch-b]"]
    assert project.cases("status")["above_70[batch-b]"] == "passed"

    project.write("reference_agents/health/above_80.py", project.source("above_80", cut=1))
    assert rerun("-n2") == ["above_80[batch-a]", "above_80[batch-b]"]
    assert len(rerun("--nlsense-threshold=0.999")) == 6
    data = project.path / "raw_data" / "vitals.csv"
    data.write_text(data.read_text().replace(",9", ",8"))
    assert len(rerun("--nlsense-threshold=0.999")) == 6


@pytest.mark.slow
def test_a_full_disk_is_one_error_and_the_earlier_report_survives(project):
    for task in project.tasks:
        project.agent(task, first="print('x' * 30_000)")
    project.run()
    earlier = project.report()
    # Only the controller calls this hook, so only its disk fills, after the first case.
    fill = """
        import resource

        def pytest_nlsense_case_finished():
            resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, resource.RLIM_INFINITY))
    """
    project.write("conftest.py", fill)
    done = project.run("-n1")
    assert done.returncode not in (0, 1) and "Traceback" not in done.stdout
    assert done.stdout.count("Cannot write the report") == 1
    assert project.report("out/previous") == earlier


def drop_root_write_override():
    """Drop CAP_DAC_OVERRIDE so that root obeys file modes. For other users, this does nothing."""
    ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)


@pytest.mark.parametrize("workers", ["0", "1"])
@pytest.mark.slow
def test_a_read_only_folder_is_one_error(project, workers):
    project.agent("above_60")
    project.run()
    earlier = project.report()
    (project.path / "out").chmod(0o555)
    done = project.run("-n", workers, preexec_fn=drop_root_write_override)
    (project.path / "out").chmod(0o755)
    assert done.returncode not in (0, 1) and "Traceback" not in done.stdout
    assert done.stdout.count("Cannot write the report") == 1
    assert project.report() == earlier


@pytest.mark.parametrize("mistake", [("-k", "a and"), ("-k", "absent"), ("--setup-plan",)])
@pytest.mark.slow
def test_a_run_that_runs_nothing_leaves_the_earlier_report(project, mistake):
    project.agent("above_60")
    project.run()
    earlier = project.report()
    assert "Traceback" not in project.run(*mistake).stdout
    assert project.report() == earlier


def test_a_folder_in_use_or_of_a_newer_format_is_a_usage_error(project):
    project.agent("above_60")
    with closing(ReportFolder(project.path / "out", resume=False)):
        done = project.run()
    assert done.returncode == 4 and "in use by another run" in done.stdout
    project.write("out/run.json", '{"format": 2}')
    done = project.run("--nlsense-resume")
    assert done.returncode == 4 and "run.json has format 2" in done.stdout


@pytest.mark.parametrize("workers", ["-n0", "-n1"])
@pytest.mark.parametrize("stop", ["-x", "--nlsense-seed=0"])
@pytest.mark.slow
def test_an_interrupted_run_says_so_and_keeps_the_last_finished_one(project, stop, workers):
    for task in project.tasks:
        for name in "abc":
            project.agent(f"{name}/{task}", cut=1)
    assert "has not finished" not in project.run().stdout
    finished_report = project.report()
    if stop != "-x":
        interrupt = "def pytest_nlsense_case_finished(): raise KeyboardInterrupt"
        project.write("conftest.py", interrupt)
    for _ in range(2):
        assert "This run has not finished" in project.run(stop, workers).stdout
        assert project.report()["run"]["finished"] is None
    assert "This run has not finished" in (project.path / "out/report.html").read_text()
    assert project.report("out/previous/previous") == finished_report


def test_resuming_reruns_a_case_whose_metric_was_edited(project):
    project.agent("above_60")
    metric = """
        from pytest_nlsense import Metric
        class Mine(Metric):
            name = "mine"
            def score(self, expected, actual, outputs): return SCORE
        def pytest_nlsense_metrics(): return [Mine()]
    """
    found = []
    for score in ("1", "1", "0.25"):
        project.write("conftest.py", textwrap.dedent(metric).replace("SCORE", score))
        project.run("--nlsense-resume", "--nlsense-metric=mine")
        found += [(case["score"], case["resumed"]) for case in project.report()["cases"]]
    assert found == [(1, False), (1, True), (0.25, False)]
