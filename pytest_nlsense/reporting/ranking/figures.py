"""Compute a row's figures on a set of tasks. Every task has the same weight."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec import Struct

from pytest_nlsense.reporting.ranking.outcomes import SampleOutcome, TaskOutcome
from pytest_nlsense.reporting.ranking.statistics import (
    Interval,
    bootstrap,
    expected_best,
    mean,
    pass_all,
    pass_at,
    wilson,
)
from pytest_nlsense.result import STATUSES, Latency, Usage, total_usage

_AT_K: dict[str, Callable[[int, list[SampleOutcome]], float]] = {
    "pass_at": lambda k, samples: pass_at(k, len(samples), sum(s.passed for s in samples)),
    "pass_all": lambda k, samples: pass_all(k, len(samples), sum(s.passed for s in samples)),
    "success_at": lambda k, samples: pass_at(k, len(samples), sum(s.clean for s in samples)),
    "expected_best": lambda k, samples: expected_best(k, [s.score for s in samples]),
    "best_of": lambda k, samples: max(s.own_score for s in samples[:k]),
}


class Figures(Struct, frozen=True, kw_only=True):
    """A row's results on a set of tasks. A mean of no values is null."""

    tasks: int
    tasks_total: int
    statuses: dict[str, int]
    solved: float | None
    solved_interval: Interval | None
    success_rate: float | None
    pass_rate: float | None
    score: float | None
    score_all: float | None
    interval: Interval | None
    pass_at: dict[str, float]
    pass_all: dict[str, float]
    success_at: dict[str, float]
    expected_best: dict[str, float]
    best_of: dict[str, float]
    latency: Latency | None  # the median of the cases' medians, and the longest
    usage: Usage

    def value(self, figure: str) -> float | None:
        """Return `solved` or `score_all`."""
        return self.solved if figure == "solved" else self.score_all

    def interval_of(self, figure: str) -> Interval | None:
        return self.solved_interval if figure == "solved" else self.interval


def compute_figures(
    outcomes: Mapping[str, TaskOutcome],
    tasks: Collection[str],
    left_out: Collection[str],
    sample_counts: Sequence[int],
) -> Figures:
    present = [outcomes[task] for task in tasks if task in outcomes]
    ran = [outcome for outcome in present if outcome.score is not None]
    counted = [outcomes.get(task) for task in tasks if task not in left_out]
    solved = [outcome.solved if outcome else 0.0 for outcome in counted]
    scores = [outcome.score_all if outcome else 0.0 for outcome in counted]
    sampled = [outcome.samples for outcome in counted if outcome and outcome.samples]
    fewest = min(map(len, sampled), default=0)
    at_k = {
        name: {
            str(k): math.fsum(figure(k, samples) for samples in sampled) / len(sampled)
            for k in sample_counts
            if k <= fewest
        }
        for name, figure in _AT_K.items()
    }
    return Figures(
        tasks=sum(bool(outcome.samples) for outcome in present),
        tasks_total=len(tasks),
        statuses={name: sum(outcome.statuses[name] for outcome in present) for name in STATUSES},
        solved=mean(solved),
        solved_interval=wilson(math.fsum(solved), len(solved)) if solved else None,
        success_rate=mean([outcome.success_rate or 0.0 for outcome in ran]),
        pass_rate=mean([outcome.pass_rate or 0.0 for outcome in ran]),
        score=mean([outcome.score or 0.0 for outcome in ran]),
        score_all=mean(scores),
        interval=bootstrap(scores),
        pass_at=at_k["pass_at"],
        pass_all=at_k["pass_all"],
        success_at=at_k["success_at"],
        expected_best=at_k["expected_best"],
        best_of=at_k["best_of"],
        latency=_latency([case.latency for o in present for case in o.cases if case.latency]),
        usage=total_usage(outcome.usage for outcome in present),
    )


def _latency(cases: Sequence[Latency]) -> Latency | None:
    if not cases:
        return None
    from statistics import median

    return Latency(median(each.median for each in cases), max(each.max for each in cases))
