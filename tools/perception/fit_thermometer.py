"""Print the `WEIGHTS` of the solution of `occupied_by_thermometer`, fitted on practice alone."""

import runpy
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from scipy.special import expit

from pytest_nlsense.data.datasets.source import PublicSource
from pytest_nlsense.data.source import SourceRequest

ROOT = Path(__file__).parents[2]
TASK = "occupied_by_thermometer"
PENALTY = 100
BALANCE = 0.7  # at 1, both labels would weigh the same


def logistic(features: Any, labels: Any) -> Any:
    """Fit a logistic regression by Newton's method."""
    importance = np.where(labels, 0.5 / labels.mean(), 0.5 / (1 - labels.mean())) ** BALANCE
    ridge, weights = np.diag(PENALTY * features.var(axis=0)), np.zeros(features.shape[1])
    for _ in range(20):
        chance = expit(features @ weights)
        slope = features.T @ (importance * (chance - labels)) + ridge @ weights
        curvature = (features.T * importance * chance * (1 - chance)) @ features + ridge
        weights -= np.linalg.solve(curvature, slope)
    return weights


def practice_rows() -> list[list[dict[str, Any]]]:
    task = yaml.safe_load((ROOT / f"tasks/perception/office/{TASK}.yaml").read_bytes())
    options = task["inputs"]["readings"]["source"]
    rows = list(PublicSource(options.pop("use")).read(SourceRequest(options, ROOT, ROOT)))
    practice = task["recordings"]["practice"]
    return [[row for row in rows if row["recording"] == each] for each in practice]


def main() -> None:
    solution = runpy.run_path(str(ROOT / f"examples/perception/{TASK}.py"))
    features, labels, lag = [], [], solution["LAG"]
    for rows in practice_rows():
        features += list(solution["features"](rows))[lag:]
        labels += [row["occupied"] for row in rows[:-lag]]
    print("WEIGHTS =", logistic(np.array(features), np.array(labels)).round(3).tolist())


if __name__ == "__main__":
    main()
