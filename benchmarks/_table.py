"""The row that every benchmark returns, and how it is printed."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """A measurement, and optionally a baseline measured in the same run."""

    work: str
    value: float
    unit: str
    baseline: float | None = None
    baseline_name: str = ""
    faster: bool = False  # show the ratio as a speed-up, not as a cost


def best_of(work: Callable[[], object], runs: int = 3) -> float:
    """Time the quickest run, which is the one that other processes disturbed least."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def show(rows: Iterable[Row]) -> None:
    """Print a Markdown table, in the form that docs/performance.md uses."""
    print("| work | measured | baseline | ratio |\n|---|---|---|---|")
    for row in rows:
        baseline = ratio = ""
        if row.baseline is not None:
            baseline = f"{_rounded(row.baseline)} {row.unit}: {row.baseline_name}"
            speed_up, cost = row.baseline / row.value, row.value / row.baseline
            ratio = f"{speed_up:.2f}x faster" if row.faster else f"{cost:.2f}x"
        cells = (row.work, f"{_rounded(row.value)} {row.unit}", baseline, ratio)
        print(f"| {' | '.join(cells)} |", flush=True)
