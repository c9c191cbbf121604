"""Which rows a leaderboard has, their order, and what can never improve one."""

import itertools
import random

import pytest
from msgspec.structs import replace
from report_samples import ALERTS, case, report_of, run_of, task

from pytest_nlsense.reporting.formats.tables import View, tables
from pytest_nlsense.reporting.report import build_report
from pytest_nlsense.result import Latency, RecordingResult

TASKS = [f"t{number}" for number in range(37)]


def ranks(report):
    return [(entry.rank, entry.key.label) for entry in report.summary]


def with_deadline(name):
    return task(name, outputs=(replace(ALERTS, deadline=60.0),))


def test_a_candidate_that_is_never_right_does_not_lead():
    cases = [case(name, 0.974, "drops_last") for name in TASKS]
    cases += [case(name, float(n < 33), "exact") for n, name in enumerate(TASKS)]
    exact, drops_last = report_of(cases).summary
    assert (exact.candidate, exact.solved, drops_last.solved) == ("exact", 33 / 37, 0)
    assert exact.solved_interval == pytest.approx((0.7529, 0.9571), abs=1e-4)
    assert (exact.versus_next.figure, exact.versus_next.verdict) == ("solved", "better")
    by_score = report_of(cases, options={"rank_by": "score_all"})
    assert ranks(by_score) == [(1, "drops_last"), (2, "exact")]


def test_score_all_breaks_a_tie_in_solved():
    cases = [case("t", score, name) for name, score in (("a", 0.2), ("b", 0.7), ("c", 0.7))]
    assert ranks(report_of(cases)) == [(1, "b"), (1, "c"), (3, "a")]


@pytest.mark.parametrize("status", ["error", "limit"])
def test_a_crash_keeps_its_score_but_counts_as_zero(status):
    report = report_of([case("t", 1, status=status)])
    [entry] = report.summary
    assert (report.cases[0].score, entry.score_all, entry.expected_best["1"]) == (1, 0, 0)


def test_a_case_broken_by_its_endpoint_is_unsolved_for_its_candidate_alone():
    cases = [case("easy", 1, "breaker"), case("hard", 0, "breaker", status="broken")]
    cases += [case("easy", 0.9, "honest", sample=1), case("easy", 1, "honest", sample=2)]
    honest, breaker = report_of([*cases, case("hard", 1, "honest")]).summary
    assert (honest.solved, breaker.solved, breaker.pass_at["1"]) == (0.75, 0.5, 0.5)
    assert honest.left_out == () and honest.provisional


@pytest.mark.parametrize(
    ("message", "left_out"),
    [
        ("broken: The endpoint http://127.0.0.1/v1 failed for m: HTTP 500.", ()),
        ("broken: the case was cut short: worker 'gw0' crashed", ()),
        ("broken: The reference r.py failed on seed 0: KeyError", ("t",)),
    ],
)
def test_a_broken_case_of_release_0_1_is_classified_by_its_message(message, left_out):
    old = case("t", status="broken", message=message, faulty_task=None)
    assert report_of([old]).summary[0].left_out == left_out


def test_a_stopped_run_solves_nothing_on_some_of_its_seeds():
    cases = [case("done", seed=0), case("done", seed=1), case("begun", seed=0)]
    [entry] = build_report(run_of(cases, options={"seed": [0, 1]}), cases).summary
    assert (entry.solved, entry.score_all, entry.provisional) == (0.5, 0.75, True)


def test_one_file_in_each_mode_gives_three_rows_and_no_pass_at_3():
    scores = {"batch": 1, "listener": 0.5, "stream": 0}
    report = report_of([case("t", score, mode=mode) for mode, score in scores.items()])
    assert ranks(report) == [(1, "a (batch)"), (2, "a (listener)"), (3, "a (stream)")]
    assert [list(entry.pass_at) for entry in report.summary] == [["1"]] * 3


def test_timed_and_untimed_rows_are_ranked_apart():
    timed = {"mode": "listener", "timed": True}
    cases = [case(name, 1, "whole") for name in ("x", "y", "free")]
    cases += [case("x", 0.5, "live", latency=Latency(20, 90), **timed)]
    cases += [case("x", 1, "spread", latency=Latency(0, 0), **timed)]
    cases += [case("y", 1, "spread"), case("free", 1, "spread")]
    report = report_of(cases, [with_deadline("x"), with_deadline("y"), task("free")])
    assert ranks(report) == [(1, "spread"), (2, "live"), (1, "whole")]
    assert [entry.versus_next is None for entry in report.summary] == [False, True, True]
    first, second = tables(report, View(columns=["latency"]))
    assert (first.title, second.title) == ("Timed", "Untimed")
    cells = [row[2] for table in (first, second) for row in table.rows[1:]]
    assert cells == ["0 s (0 s), 1 untimed", "20 s (1 min 30 s)", "untimed"]
    for view in (View(columns=["solved"]), View(by="mode")):
        assert "whole, untimed" in itertools.chain(*tables(report, view)[1].rows)


def test_suites_are_ranked_apart_and_perception_by_score_all():
    def perceived(name, score, interval, status):
        recordings = (RecordingResult("walk", score, {}, {}),) * 4
        keys = {"recordings": recordings, "recordings_interval": interval, "status": status}
        return case("steps", score, name, mode="listener", **keys)

    cases = [case("core", 1, "a"), case("core", 0.9, "b"), case("noise", 0.9, "b")]
    cases += [
        perceived("a", 0.7, (0.6, 0.8), "passed"),
        perceived("b", 0.6, (0.5, 0.7), "mismatch"),
    ]
    tasks = [task("core"), task("steps", suite="perception"), task("noise", suite="perception")]
    report = report_of(cases, tasks)
    assert [(e.suite, e.rank, e.candidate, e.score_all) for e in report.summary] == [
        ("core", 1, "a", 1),
        ("core", 2, "b", 0.9),
        ("perception", 1, "b", 0.75),
        ("perception", 2, "a", 0.35),
    ]
    core, perception, scores = tables(report)
    assert (core.rows[0][2], perception.rows[0][2]) == ("solved", "score_all")
    assert scores.rows[1] == ["steps", "0.600 [0.500, 0.700]", "0.700 [0.600, 0.800]"]


def test_a_breakdown_says_how_many_tasks_were_attempted():
    tasks = [task(name, domain=name[0]) for name in ("a1", "a2", "a3", "b1")]
    cases = [case("a1"), case("a2", 0.5, mode="stream"), case("b1", status="skipped")]
    report = report_of(cases, tasks)
    assert tables(report, View(by="domain"))[0].rows[1:] == [["a", "0.333 (2/3)"], ["b", "not run"]]
    by_mode = tables(report, View(by="mode"))[0].rows[1:]
    assert by_mode == [["batch", "0.500 (1/2)"], ["stream", "0.000 (1/1)"]]


def random_files(rng):
    """Map each file, as (candidate, task, mode, sample), to its status on each of two seeds."""
    layouts = {"one": ["batch"], "both": ["batch", "stream"], "spread": None}
    statuses = ["passed"] * 6 + ["mismatch", "error", "limit", "skipped", "broken"]
    return {
        (candidate, name, mode, sample): rng.choices(statuses, k=2)
        for (candidate, modes), name in itertools.product(layouts.items(), TASKS[:4])
        for mode in modes or [rng.choice(["batch", "listener"])]
        for sample in range(1, rng.choice([1, 2, 2, 4]))
    }


def solved_by_row(files):
    cases = [
        case(name, 1 if status == "passed" else 0.5, candidate, status=status, **keys)
        for (candidate, name, mode, sample), statuses in files.items()
        for seed, status in enumerate(statuses)
        for keys in [{"mode": mode, "sample": sample, "seed": seed}]
    ]
    tasks = [task(name) for name in TASKS[:4]]
    report = report_of(cases, tasks, candidates=["one", "both", "spread"])
    return {entry.key: entry.solved for entry in report.summary}


@pytest.mark.parametrize("seed", range(4))
def test_a_failing_or_deleted_file_never_raises_solved_nor_changes_anothers(seed):
    files = random_files(random.Random(seed))
    before, lowered = solved_by_row(files), 0
    for file in files:
        candidate, name, mode, sample = file
        rest = {key: statuses for key, statuses in files.items() if key != file}
        changes = [rest | {file: [status] * 2} for status in ("error", "mismatch", "broken")]
        if candidate != "both":  # with no mode folder, a file without code is taken for a listener
            changes.append(rest | {(candidate, name, "listener", sample): ["error"] * 2})
        if not any(key[:2] == (candidate, name) for key in rest):
            changes.append(rest)
        for after in map(solved_by_row, changes):
            assert after.keys() == before.keys()
            for key, solved in after.items():
                is_own = key.candidate == candidate and key.mode in (None, mode)
                assert solved <= before[key] if is_own else solved == before[key]
            lowered += after != before
    assert lowered
