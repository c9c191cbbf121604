"""Benchmark the `aligned` metric and its diff, on synthetic items of three fields."""

import random
import resource
import subprocess
import sys
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from _table import Row, best_of, show
from rapidfuzz.distance import Indel

from pytest_nlsense.scoring.alignment import align
from pytest_nlsense.scoring.diff import diff_streams
from pytest_nlsense.scoring.metrics.aligned import AlignedMetric
from pytest_nlsense.scoring.values import read_number, read_time
from pytest_nlsense.tasks.task import Field, Output

Items = list[dict[str, Any]]
FIELDS = (Field("at", "time"), Field("bpm", "number", tolerance=0.1), Field("note", "text"))
OUTPUTS = [Output("alerts", fields=FIELDS)]
WORDS = ["heart", "rate", "high", "low", "rest", "walk", "steady", "check", "strap", "now"]


def make_items(number: int, seed: int) -> Items:
    """Generate items. The same seed returns equal items that share no objects, as decoding does."""
    rng = random.Random(seed)
    start = datetime(2026, 1, 1, second=seed)
    return [
        {
            "at": (start + timedelta(minutes=k)).isoformat(),
            "bpm": round(rng.uniform(50, 180), 1),
            "note": " ".join(rng.choices(WORDS, k=5)),
        }
        for k in range(number)
    ]


def with_errors(items: Items, errors: int) -> Items:
    """Drop, duplicate or alter `errors` items, evenly spaced."""
    altered = list(items)
    for k in reversed(range(errors)):
        place = k * (len(items) - 1) // (errors - 1)
        item = items[place]
        altered[place : place + 1] = ([], [item, item], [item | {"note": "rest now"}])[k % 3]
    return altered


def score(expected: Items, actual: Items) -> float:
    align.solve_exhaustively.cache_clear()  # otherwise repeated runs would hit the cache
    return AlignedMetric().score({"alerts": expected}, {"alerts": actual}, OUTPUTS)


def diff(expected: Items, actual: Items) -> float:
    align.solve_exhaustively.cache_clear()
    return diff_streams({"alerts": expected}, {"alerts": actual}, OUTPUTS)[0].score


def plain_similarity(expected: dict[str, Any], actual: dict[str, Any]) -> float:
    """Compare two items naively, parsing both values of each field every time."""
    total = 0.0
    for field in FIELDS:
        x, y = expected[field.name], actual[field.name]
        if field.type == "text":
            x, y = " ".join(x.casefold().split()), " ".join(y.casefold().split())
            total += Indel.normalized_similarity(x, y)
        else:
            read = read_time if field.type == "time" else read_number
            total += abs((read(x) or 0) - (read(y) or 0)) <= (field.tolerance or 0) + 1e-9
    return total / len(FIELDS)


def plain_score(expected: Items, actual: Items) -> float:
    above = [0.0] * (len(actual) + 1)
    for wanted in expected:
        row = [0.0]
        for j, got in enumerate(actual):
            row.append(max(above[j + 1], row[j], above[j] + plain_similarity(wanted, got)))
        above = row
    return 2 * above[-1] / (len(expected) + len(actual))


def field_by_field(expected: Items, actual: Items) -> int:
    equal = 0
    names = [field.name for field in FIELDS]
    for wanted, got in zip(expected, actual, strict=True):
        for name in names:
            equal += wanted[name] == got[name]
    return equal


def all_wrong() -> Row:
    expected, actual = make_items(1000, 1), make_items(1000, 2)
    plain: list[float] = []
    floor = best_of(lambda: plain.append(plain_score(expected, actual)), runs=1)
    assert abs(score(expected, actual) - plain[0]) < 1e-9
    took = best_of(partial(score, expected, actual), runs=7)
    work = "`aligned` on 1,000 x 1,000 wrong items of three fields"
    return Row(work, took, "s", floor, "the same recurrence in plain Python", faster=True)


def nearly_correct() -> list[Row]:
    expected, right = make_items(100_000, 1), make_items(100_000, 1)
    altered = with_errors(right, 10)
    floor = best_of(partial(field_by_field, expected, right), runs=5)
    works = {
        "`aligned` on 100,000 correct items": partial(score, expected, right),
        "`aligned` on 100,000 items with ten scattered errors": partial(score, expected, altered),
        "the diff of 100,000 items with ten scattered errors": partial(diff, expected, altered),
    }
    return [
        Row(name, best_of(work), "s", floor, "comparing field by field")
        for name, work in works.items()
    ]


def peak_memory() -> Row:
    child = subprocess.run([sys.executable, __file__, "memory"], capture_output=True, check=True)
    work = "`aligned` and its diff on 10,000 x 10,000 wrong items, whole process"
    return Row(work, float(child.stdout), "MB")


def own_peak_megabytes() -> float:
    if sys.platform == "linux":  # where getrusage would count the parent's memory at the fork
        with open("/proc/self/status") as status:
            return next(int(line.split()[1]) for line in status if "VmHWM" in line) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def small_case() -> Row:
    took = best_of(partial(score, make_items(200, 1), make_items(200, 1)), runs=200)
    return Row("`aligned` on 200 correct items", took * 1000, "ms")


def measure() -> list[Row]:
    return [all_wrong(), *nearly_correct(), peak_memory(), small_case()]


if __name__ == "__main__":
    if sys.argv[1:] == ["memory"]:
        diff(make_items(10_000, 1), make_items(10_000, 2))
        print(own_peak_megabytes())
    else:
        show(measure())
