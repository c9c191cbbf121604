import itertools
import random
from statistics import fmean

import pandas as pd
import pytest
from report_samples import case, report_of, task

from pytest_nlsense.reporting.report import case_record
from pytest_nlsense.result import Usage

TASKS = [
    task(
        f"t{number}",
        domain=f"d{number % 3}",
        difficulty=("easy", "hard")[number % 2],
        tags=("x", "y")[: number % 3],
    )
    for number in range(12)
]


def random_cases(seed):
    rng = random.Random(seed)
    statuses = ["passed"] * 8 + ["mismatch"] * 3 + ["error", "limit", "skipped"]
    for each, candidate in itertools.product(TASKS, "abc"):
        if rng.random() < 0.15:
            continue
        for sample, data in itertools.product(range(1, rng.randint(5, 7)), (0, 1)):
            status = "broken" if rng.random() < 0.02 else rng.choice(statuses)
            score = 1.0 if status == "passed" else rng.random()
            mode = ("batch", "stream")[sample % 2]
            keys = {"status": status, "mode": mode, "sample": sample, "seed": data}
            keys["faulty_task"] = status == "broken" and rng.random() < 0.2
            yield case(each.name, score, candidate, **keys)


def by_pandas(frame, selected, faulty):
    frame = frame[frame.task.isin(selected)]
    frame = frame.assign(
        clean=frame.status.isin(["passed", "mismatch"]), ok=frame.status == "passed"
    )
    frame = frame.assign(own=frame.score.fillna(0), counted=frame.score.where(frame.clean, 0))
    per_task = frame[frame.score.notna()].groupby("task")[["clean", "ok", "score"]].mean()
    samples = frame.groupby(["task", "sample"]).agg(
        ok=("ok", "all"), clean=("clean", "all"), own=("own", "mean"), counted=("counted", "mean")
    )
    every = samples.groupby("task").mean().reindex(sorted(set(selected) - faulty), fill_value=0)
    return {
        "tasks": len(per_task),
        "tasks_total": len(selected),
        "success_rate": per_task.clean.mean(),
        "pass_rate": per_task.ok.mean(),
        "score": per_task.score.mean(),
        "solved": every.ok.mean(),
        "score_all": every.counted.mean(),
    }, samples.drop(faulty, level="task", errors="ignore")


def over_subsets(column, k, pick):
    """Average `pick` over every subset of k samples of a task, and then over tasks."""
    tasks = (itertools.combinations(values, k) for _, values in column.groupby("task"))
    return fmean(fmean(map(pick, subsets)) for subsets in tasks)


def assert_figures(figures, expected):
    for key, value in expected.items():
        assert getattr(figures, key) == (None if pd.isna(value) else pytest.approx(value)), key


@pytest.mark.parametrize("seed", range(3))
def test_every_figure_agrees_with_pandas(seed):
    report = report_of(list(random_cases(seed)), TASKS, options={"k": [1, 2, 4]})
    frame = pd.DataFrame(map(case_record, report.cases))
    broken = set(frame[frame.faulty_task].task)
    names = [each.name for each in TASKS]
    for entry in report.summary:
        own = frame[frame.candidate == entry.candidate]
        expected, samples = by_pandas(own, names, broken)
        assert_figures(entry, expected)
        assert {k: n for k, n in entry.statuses.items() if n} == own.status.value_counts().to_dict()

        for k in (1, 2, 4):
            expected = {
                "pass_at": over_subsets(samples.ok, k, any),
                "pass_all": over_subsets(samples.ok, k, all),
                "success_at": over_subsets(samples.clean, k, any),
                "expected_best": over_subsets(samples.counted, k, max),
                "best_of": samples.own.groupby("task").head(k).groupby("task").max().mean(),
            }
            assert {key: getattr(entry, key)[str(k)] for key in expected} == pytest.approx(expected)

        groups = {
            ("domain", "d1"): [each.name for each in TASKS if each.domain == "d1"],
            ("difficulty", "hard"): names[1::2],
            ("tag", "y"): names[2::3],
        }
        for (kind, key), members in groups.items():
            assert_figures(entry.by[kind][key], by_pandas(own, members, broken)[0])
        in_mode = own[own["mode"] == "stream"]
        assert_figures(entry.by["mode"]["stream"], by_pandas(in_mode, set(in_mode.task), broken)[0])


@pytest.mark.parametrize("status", [None, "missing", "skipped"])
def test_omitting_hard_tasks_never_improves_a_rank(status):
    scores = {"t0": 1.0, "t1": 0.9, "t2": 0.1, "t3": 0.0}
    honest = [case(name, score, "honest") for name, score in scores.items()]
    for size in range(1, 5):
        for dropped in itertools.combinations(scores, size):
            cases = [case(name, scores[name], "dodger") for name in scores if name not in dropped]
            cases += [case(name, 0, "dodger", status=status) for name in dropped if status]
            first, second = report_of(honest + cases, candidates=["honest", "dodger"]).summary
            assert (first.candidate, first.rank) == ("honest", 1)
            assert second.score_all <= first.score_all


def test_a_faulty_task_is_left_out_for_all():
    cases = [case("t0", 0.5, "a"), case("t1", 1, "a"), case("t0", 0.5, "b")]
    cases.append(case("t1", 0, "b", status="broken", faulty_task=True))
    report = report_of(cases, unreadable=["faulty"])
    assert [(each.score_all, each.rank) for each in report.summary] == [(0.5, 1), (0.5, 1)]
    assert [each.left_out for each in report.summary] == [("faulty", "t1")] * 2
    assert (report.summary[0].score, report.summary[0].tasks_total) == (0.75, 3)


def test_an_invalid_task_file_adds_no_candidate():
    cases = [case("faulty", 0, "", status="broken", faulty_task=True)]
    [entry] = report_of(cases, candidates=["a"]).summary
    assert (entry.candidate, entry.score_all, entry.interval) == ("a", None, None)


def test_pass_at_k_is_absent_where_one_task_has_fewer_samples():
    cases = [case("t0", sample=n) for n in range(1, 6)] + [case("t1", sample=n) for n in (1, 2, 3)]
    [entry] = report_of(cases, [task("t0"), task("t1"), task("unattempted")]).summary
    assert entry.pass_at == entry.best_of == {"1": 1.0, "3": 1.0}


def test_samples_are_ordered_by_number():
    cases = [case("t", score, sample=number) for number, score in ((10, 1), (2, 0.2), (3, 0.3))]
    assert report_of(cases).summary[0].best_of["1"] == 0.2


def test_model_usage_adds_up():
    cases = [case("t0", usage=Usage(2, 1, 30, 4)), case("t1", usage=Usage(1, 0, 5, 6)), case("t2")]
    assert report_of(cases).summary[0].usage == Usage(3, 1, 35, 10)
