"""Benchmark the judging of time: its share of a case, and its growth with the number of items."""

import random
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from _runs import LISTENER, TASK, small_pack, write
from _table import Row, best_of, show
from scoring import FIELDS, make_items

from pytest_nlsense import run_agent
from pytest_nlsense.result import Windows
from pytest_nlsense.scoring.assessment import assess
from pytest_nlsense.scoring.metrics.aligned import AlignedMetric
from pytest_nlsense.scoring.verdict import Emitted, PassRule
from pytest_nlsense.tasks.task import Output


def one_case(root: Path, items: int, rounds: int) -> Row:
    timed_task = TASK.replace("alerts: {", "alerts: {deadline: 5, ")
    pack = write(small_pack(root, items), {"tasks/high_pulse.yaml": timed_task})

    def run(deadlines: bool) -> float:
        result = run_agent("high_pulse", code=LISTENER, pack=pack, deadlines=deadlines)
        assert (result.status, result.timed) == ("passed", deadlines)
        return 1000 * result.seconds

    # The first round also runs the reference. Adjacent runs share the machine's other load.
    pairs = [(run(True), run(False)) for _ in range(rounds + 1)][1:]
    untimed = median(off for _, off in pairs)
    timed = untimed * median(on / off for on, off in pairs)
    return Row(f"a case of {items:,} items with a deadline", timed, "ms", untimed, "deadlines off")


def right_answer_seconds(number: int, ordered: bool) -> float:
    """Time the score and the latency. Each window is a day long, so 1,440 of them overlap."""
    due = [60.0 * k for k in range(number)]
    windows = Windows(due, [moment + 86400 for moment in due], 0)
    expected = Emitted({"alerts": make_items(number, 1)}, windows={"alerts": windows})
    rng, items = random.Random(0), make_items(number, 1)
    sent = sorted((t + (1 if ordered else rng.uniform(0, 86400)), k) for k, t in enumerate(due))
    actual = Emitted({"alerts": [items[k] for _, k in sent]}, {"alerts": [t for t, _ in sent]})
    rule = PassRule(AlignedMetric(), 1, [Output("alerts", fields=FIELDS, ordered=ordered)])
    assert assess(rule, expected, actual).grade.passed
    return best_of(partial(assess, rule, expected, actual))


def growth(ordered: bool) -> Row:
    large, small = (right_answer_seconds(number, ordered) for number in (100_000, 10_000))
    order = "in order" if ordered else "out of order"
    work = f"judging 100,000 correct items in overlapping windows, {order}"
    return Row(work, large, "s", small, "10,000 items")


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        cases = [one_case(Path(folder, "a"), 200, 101), one_case(Path(folder, "b"), 100_000, 9)]
    return [*cases, growth(True), growth(False)]


if __name__ == "__main__":
    show(measure())
