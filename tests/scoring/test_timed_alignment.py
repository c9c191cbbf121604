"""Check the timed alignment against a naive one, on seeded random streams and windows."""

import itertools
import math
import random
from functools import cache

import pytest

from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.result import Windows
from pytest_nlsense.scoring.alignment import align as align_module
from pytest_nlsense.scoring.alignment.align import align, solve_exhaustively
from pytest_nlsense.scoring.alignment.astar import search
from pytest_nlsense.scoring.assessment import assess
from pytest_nlsense.scoring.diff import diff_streams
from pytest_nlsense.scoring.diff_text import render_diff
from pytest_nlsense.scoring.field_comparison import Comparer
from pytest_nlsense.scoring.metrics.aligned import AlignedMetric
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.scoring.verdict import Emitted, PassRule
from pytest_nlsense.tasks.task import Field, Output

FIELD_SETS = [
    None,
    (),
    (Field("room", "label", key=True), Field("note", "text")),
    (Field("level", "number", tolerance=1), Field("room", "label")),
    (Field("level", "number", key=True), Field("room", "label", key=True), Field("note", "text")),
    (Field("level", "time", key=True, tolerance=1), Field("note", "text")),
]


def random_item(rng):
    note = rng.choice(["rest", "rest now", "run"])
    return {"room": rng.choice(["hall", "HALL", "bed"]), "note": note, "level": rng.randrange(4)}


def random_case(rng, ordered):
    output = Output("out", fields=rng.choice(FIELD_SETS), ordered=ordered)
    expected = [random_item(rng) for _ in range(rng.randrange(8))]
    due = [float(rng.randrange(20)) for _ in expected]
    if rng.random() < 0.7:
        due.sort()
    windows = Windows(due, [t + rng.choice([0, 1, 3, 15]) for t in due], rng.choice([None, 0, 2]))
    emissions = [
        (
            t + rng.choice([0, 0, 0, 1, 2, -1, -3, 6]),
            item if rng.random() < 0.8 else random_item(rng),
        )
        for t, item in zip(due, expected, strict=True)
        if rng.random() < 0.9
    ]
    emissions += [(float(rng.randrange(25)), random_item(rng)) for _ in range(rng.randrange(3))]
    emissions.sort(key=lambda emission: emission[0])
    return output, expected, [item for _, item in emissions], windows, [t for t, _ in emissions]


def naive_gains(output, expected, actual, windows, emitted):
    early = math.inf if windows.early is None else windows.early
    content = Comparer(output).similarity if output.fields != () else lambda *items: 1
    return [
        [content(x, y) * (due - early <= t <= latest) for y, t in zip(actual, emitted, strict=True)]
        for x, due, latest in zip(expected, windows.due, windows.latest, strict=True)
    ]


def naive_total(gains, ordered):
    @cache
    def best(i, free):
        if i == len(gains):
            return 0
        rests = [(j, tuple(k for k in free if (k > j if ordered else k != j))) for j in free]
        return max(
            [
                best(i + 1, free),
                *(gains[i][j] + best(i + 1, rest) for j, rest in rests if gains[i][j]),
            ]
        )

    return best(0, tuple(range(len(gains[0])))) if gains else 0


@pytest.mark.parametrize("ordered", [True, False])
def test_every_algorithm_finds_the_naive_total(ordered):
    rng, changed_by_time = random.Random(14), 0
    for _ in range(500):
        output, expected, actual, windows, emitted = case = random_case(rng, ordered)
        gains = naive_gains(*case)
        total = naive_total(gains, ordered)
        timing = Timing.of(windows, emitted)
        found = [align(output, expected, actual, timing)]
        if expected and actual:
            found.append(solve_exhaustively(Comparer(output), ordered, expected, actual, timing))
        if ordered:
            found.append(search(Comparer(output), expected, actual, 10**6, timing))
        for matching in found:
            pairs = list(matching.pairs())
            assert matching.total == pytest.approx(total), case
            assert sum(gains[i][j] for i, j in pairs) == pytest.approx(total), case
            assert len({i for i, _ in pairs}) == len({j for _, j in pairs}) == len(pairs)
            assert not ordered or all(a[1] < b[1] for a, b in itertools.pairwise(pairs))
        changed_by_time += total < align(output, expected, actual).total - 1e-9
    assert changed_by_time > 200


@pytest.mark.parametrize("ordered", [True, False])
def test_the_diff_shows_each_item_once_and_calls_only_late_items_late(ordered):
    rng = random.Random(15)
    for _ in range(300):
        output, expected, actual, windows, emitted = case = random_case(rng, ordered)
        gains = naive_gains(*case)
        sides = {"out": expected}, {"out": actual}, [output]
        timings = {"out": Timing.of(windows, emitted)}
        (diff,) = diffs = diff_streams(*sides, timings)
        seen = [], []
        for row in diff.rows:
            i, j = row.expected_index, row.actual_index
            for side, start in zip(seen, (i, j), strict=True):
                side += () if start is None else range(start, start + row.count)
            if row.kind == "same":
                assert all(gains[i + k][j + k] == 1 for k in range(row.count))
            assert row.kind != "late" or emitted[j] > windows.latest[i]
            assert row.kind != "early" or emitted[j] < windows.due[i] - windows.early
        assert list(map(sorted, seen)) == [list(range(len(expected))), list(range(len(actual)))]
        assert (diff.score > 1 - 1e-9) == (diff.differences == 0), case
        text = render_diff(diffs, *sides, None, timings)
        assert (text.count("late by"), text.count("early by")) == (diff.late, diff.early)


@pytest.mark.parametrize("fields", FIELD_SETS)
def test_a_right_unordered_answer_in_nested_windows_needs_no_matrix(fields, monkeypatch):
    monkeypatch.delattr(align_module, "solve_exhaustively")
    rng = random.Random(16)
    expected = [random_item(rng) for _ in range(2000)]
    due = [rng.uniform(0, 1e6) for _ in expected]
    latest = [t + rng.choice([60, 86400, 500_000]) for t in due]
    emissions = sorted((rng.uniform(due[i], latest[i]), i) for i in range(len(expected)))
    actual = [{**expected[i], "sent": t} for t, i in emissions]
    timing = Timing.of(Windows(due, latest, 0), [t for t, _ in emissions])
    output = Output("out", fields=fields, ordered=False)
    assert align(output, expected, actual, timing).total == len(expected)


def test_equal_items_that_are_one_period_late_are_all_shown_as_late():
    items, due = [{"note": "rest"}] * 3, [0.0, 3600.0, 7200.0]
    timing = Timing.of(Windows(due, [t + 60 for t in due]), [t + 3600 for t in due])
    (diff,) = diff_streams({"out": items}, {"out": items}, [Output("out")], {"out": timing})
    assert [row.kind for row in diff.rows] == ["late"] * 3
    assert diff.score == pytest.approx(2 / 3)


def assess_late(output, size, late_every):
    """Assess a reading a minute, of which each `late_every`th is emitted five minutes late."""
    due = [60.0 * n for n in range(size)]
    items = {"out": [{"at": t, "bpm": 100 + t % 7} for t in due]}
    emitted = [t + (300 if n % late_every == 0 else 0) for n, t in enumerate(due)]
    expected = Emitted(items, windows={"out": Windows(due, [t + 10 for t in due])})
    return assess(
        PassRule(AlignedMetric(), 1, [output]), expected, Emitted(items, {"out": emitted})
    )


@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize("late_every", [1, 2])
def test_late_items_with_keys_need_no_matrix(ordered, late_every, monkeypatch):
    monkeypatch.delattr(align_module, "solve_exhaustively")
    fields = (Field("at", "time", key=True), Field("bpm", "number"))
    found = assess_late(Output("out", fields=fields, ordered=ordered), 2000, late_every)
    assert found.grade.score == 1 - 1 / late_every
    assert found.headline.endswith(f"but {2000 // late_every:,} items are late by 5 min")


def test_a_late_output_that_is_too_large_to_score_is_called_late(monkeypatch):
    monkeypatch.setattr(align_module, "MAX_PAIRS", 1000)
    with pytest.raises(TooLargeToScore) as refusal:
        assess_late(Output("out"), 500, 1)
    first, second = str(refusal.value).splitlines()
    assert first == "the content passes, but 500 items are late by 5 min."
    assert "too large to score exactly" in second
