"""Check each alignment algorithm against an independent naive one, on seeded random streams."""

import itertools
import json
import random
import unicodedata
from datetime import UTC, datetime
from fractions import Fraction
from functools import cache

import pytest

from pytest_nlsense.scoring.alignment import exhaustive
from pytest_nlsense.scoring.alignment.astar import search
from pytest_nlsense.scoring.alignment.matrix import SimilarityMatrix
from pytest_nlsense.scoring.diff import diff_streams
from pytest_nlsense.scoring.diff_text import render_diff
from pytest_nlsense.scoring.field_comparison import Comparer
from pytest_nlsense.scoring.metrics.accuracy import count_correct
from pytest_nlsense.scoring.metrics.aligned import AlignedMetric
from pytest_nlsense.tasks.task import Field, Output

POOLS = {
    "text": ["", " ", "rest now", "Rest  NOW", "rest", "best cow", "ｒｅｓｔ", "客厅 on", "a" * 70],
    "label": ["on", "ON ", "off", "Straße", "STRASSE", "7", 7],
    "number": [0, 1, 1.0, "1", " 1.05", 1.1, 1.2, 100, 102, 103, -100, "1e2", 1 + 1e-12],
    "bool": [True, False, "true", "False"],
    "time": [
        *("2026-01-01T00:00:00", "2026-01-01T01:00:00+01:00", "2026-01-01 00:00:02Z"),
        *(1767225600, 1767225601.5, "1767225603", "2026-01-01"),
    ],
    "json": [[1], [1.0], [True], [], {}, {"a": 1, "b": [0]}, {"b": [0], "a": 1}, {"a": [False]}],
    "image": ["sha256:aa", "sha256:AA", "sha256:ab"],
    "audio": ["sha256:aa", "sha256:ab"],
}
ANYTHING = [None, None, 10**400, "[masked]", *itertools.chain(*POOLS.values())]
MISSING, NOT_A_DICT = object(), object()


def normalized(text):
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@cache
def indel(a, b):
    row = [0] * (len(b) + 1)
    for x in a:
        above, row = row, [0]
        for j, y in enumerate(b):
            row.append(above[j] + 1 if x == y else max(above[j + 1], row[j]))
    return 2 * row[-1] / (len(a) + len(b)) if a or b else 1


def as_type(kind, value):
    if type(value) is str and kind in ("text", "label"):
        return normalized(value)
    if type(value) is int and kind == "label":
        return str(value)
    if type(value) in (str, bool) and kind == "bool":
        return {"true": True, "false": False}.get(str(value).lower())
    if type(value) in (str, int, float) and kind in ("number", "time") and value != 10**400:
        try:
            return Fraction(str(value))
        except ValueError:
            if kind == "time" and value.startswith("2026-"):
                moment = datetime.fromisoformat(value)
                return Fraction(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    return None


def canonical(value):
    if value is MISSING or value is NOT_A_DICT:
        return value
    return json.dumps(value, sort_keys=True).replace("1.0]", "1]")


def field_similarity(field, expected, actual):
    x, y = as_type(field.type, expected), as_type(field.type, actual)
    if x is None or y is None:
        both_numbers = {type(expected), type(actual)} <= {int, float}
        return expected == actual if both_numbers else canonical(expected) == canonical(actual)
    if field.type == "text":
        return indel(x, y)
    if field.type not in ("number", "time"):
        return x == y
    if field.tolerance is None:
        margin = max(1, abs(x)) / 10**9 if field.type == "number" else 0
        return abs(x - y) <= (min(margin, 0.25) if x.denominator == 1 else margin)
    return abs(x - y) <= Fraction(str(field.tolerance)) * (abs(x) if field.relative else 1)


def untyped(name, value):
    kinds = {str: "text", int: "number", float: "number", bool: "bool"}
    return Field(name, kinds.get(type(value), "json"))


def field_scores(fields, expected, actual):
    if fields and len(fields) == 1:
        name = fields[0].name
        expected, actual = (x if type(x) is dict else {name: x} for x in (expected, actual))
    if type(expected) is not dict:
        whole = untyped("", expected)
        return {whole: type(actual) is not dict and field_similarity(whole, expected, actual)}
    fields = fields or [untyped(*entry) for entry in expected.items()]
    if not fields:
        return {untyped("", {}): type(actual) is dict}
    return {
        field: field_similarity(
            field,
            expected.get(field.name, MISSING),
            actual.get(field.name, MISSING) if type(actual) is dict else NOT_A_DICT,
        )
        for field in fields
    }


def item_similarity(fields, expected, actual):
    scores = field_scores(fields, expected, actual)
    if any(field.key and score < 1 for field, score in scores.items()):
        return 0
    return sum(scores.values()) / len(scores)


def best_total(similarities, ordered):
    @cache
    def best(i, free):
        if i == len(similarities):
            return 0
        options = [
            similarities[i][j] + best(i + 1, free[k + 1 :] if ordered else free[:k] + free[k + 1 :])
            for k, j in enumerate(free)
        ]
        return max([best(i + 1, free), *options])

    return best(0, tuple(range(len(similarities[0])))) if similarities else 0


def random_case(rng, ordered, longest):
    fields = []
    for name in "abc"[: rng.randint(1, 3)]:
        kind = rng.choice(list(POOLS))
        tolerance, relative = None, False
        if kind == "number":
            tolerance, relative = rng.choice([(None, 0), (0, 0), (0.1, 0), (0.02, 1)])
        elif kind == "time":
            tolerance = rng.choice([None, 1.5])
        key = rng.random() < 0.25
        fields.append(Field(name, kind, key=key, tolerance=tolerance, relative=bool(relative)))
    noise = rng.choice([0, 0.05, 0.3])

    def item():
        if rng.random() < noise / 2:
            return rng.choice(ANYTHING)
        return {
            field.name: rng.choice(ANYTHING if rng.random() < noise else POOLS[field.type])
            for field in rng.sample(fields, len(fields))
            if rng.random() >= noise / 2
        }

    expected = [item() for _ in range(rng.randint(0, longest))]
    actual = json.loads(json.dumps(expected))
    for _ in range(rng.choice([0, 1, 2, longest])):
        place = rng.randint(0, len(actual))
        actual[place : place + rng.randint(0, 1)] = [item() for _ in range(rng.randint(0, 1))]
    if rng.random() < (0.1 if ordered else 0.7):
        rng.shuffle(actual)
    output = Output("out", fields=tuple(fields) if rng.random() < 0.7 else None, ordered=ordered)
    similarities = [[item_similarity(output.fields, x, y) for y in actual] for x in expected]
    return output, expected, actual, similarities


def cases(seed, ordered, longest):
    rng = random.Random(seed)
    return [random_case(rng, ordered, longest) for _ in range(60)]


@pytest.mark.parametrize(("ordered", "longest"), [(True, 5), (True, 24), (False, 7)])
@pytest.mark.parametrize("seed", range(6))
def test_the_score_and_the_diff_are_those_of_a_best_matching(seed, ordered, longest):
    for output, expected, actual, similarities in cases(seed, ordered, longest):
        total, size = best_total(similarities, ordered), len(expected) + len(actual)
        streams = {"out": expected}, {"out": actual}, [output]
        score = AlignedMetric().score(*streams)
        assert score == pytest.approx(2 * total / size if size else 1, abs=1e-12), streams

        [diff] = diff_streams(*streams)
        assert diff.score == score
        assert sum(row.similarity * row.count for row in diff.rows) == pytest.approx(total)
        left, right = [], []
        for row in diff.rows:
            i, j = row.expected_index, row.actual_index
            assert (i is None, j is None) == (row.kind == "extra", row.kind == "missing")
            left += [] if i is None else range(i, i + row.count)
            right += [] if j is None else range(j, j + row.count)
            if row.kind == "same":
                assert all(similarities[i + k][j + k] == 1 for k in range(row.count))
            if row.kind == "differs":
                scores = field_scores(output.fields, expected[i], actual[j])
                assert row.fields == tuple(f.name for f in scores if f.name and scores[f] < 1)
                assert row.similarity == pytest.approx(similarities[i][j])
                assert row.similarity < 1
        assert left == list(range(len(expected)))
        assert (right if ordered else sorted(right)) == list(range(len(actual)))
        assert diff.same + diff.differs + diff.missing == len(expected)
        assert diff.same + diff.differs + diff.extra == len(actual)
        text = render_diff([diff], *streams, None)
        assert text.count("\n  ~ differs") == diff.differs


@pytest.mark.parametrize("seed", range(10, 16))
def test_astar_and_the_exhaustive_algorithm_each_find_a_best_matching(seed, monkeypatch):
    monkeypatch.setattr(exhaustive, "BLOCK_CELLS", 1)
    monkeypatch.setattr(exhaustive, "BLOCK_ROWS", 3)
    monkeypatch.setattr(exhaustive, "TRACED_CELLS", 70)
    for output, expected, actual, similarities in cases(seed, ordered=True, longest=18):
        if not (expected and actual):
            continue
        table = SimilarityMatrix(Comparer(output), expected, actual)
        flat = list(itertools.chain(*similarities))
        assert table.rows(0, len(expected)).ravel().tolist() == pytest.approx(flat, abs=1e-12)
        total = pytest.approx(best_total(similarities, ordered=True))
        for matching in (
            search(Comparer(output), expected, actual, points=10**6),
            exhaustive.best_ordered(table.rows, len(expected), len(actual)),
        ):
            pairs = [(i + k, j + k) for i, j, length in matching.runs for k in range(length)]
            assert matching.total == total
            assert sum(similarities[i][j] for i, j in pairs) == total
            assert all(i < k and j < m for (i, j), (k, m) in itertools.pairwise(pairs))


@pytest.mark.parametrize("seed", range(20, 26))
def test_accuracy_takes_the_first_item_with_the_same_key(seed):
    for output, expected, actual, similarities in cases(seed, ordered=False, longest=10):
        keys = [field for field in output.fields or () if field.key]
        if not keys or any(type(item) is not dict for item in expected):
            continue
        correct = 0
        for item, row in zip(expected, similarities, strict=True):
            scores = [field_scores(output.fields, item, other) for other in actual]
            same_key = [j for j, found in enumerate(scores) if all(found[k] == 1 for k in keys)]
            correct += bool(same_key) and row[same_key[0]] == 1
        counted = count_correct({"out": expected}, {"out": actual}, [output])
        assert counted == (correct, len(expected))
