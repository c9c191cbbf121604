"""Fit a solution's logistic regression on the practice split, and write it into its `TABLE`.

The solution's `observations(events)` yields each item with its features. `TABLE` gets a row for
each feature and then one of intercepts. It has a column for each label but the first, in sorted
order, which holds the log odds against that first label.

usage: python tools/perception/fit_weights.py TASK...
"""

import argparse
import re
from collections.abc import Callable
from typing import Any

import numpy as np
from labelled import LabelledTask
from scipy.optimize import minimize
from scipy.special import log_softmax
from solutions import SOLUTIONS, labelled_events, load_solution

PENALTIES = (0.001, 0.01, 0.03, 0.1, 0.3)
FOLDS = 4
# An item's label, or None to leave the item out.
LABELS: dict[str, Callable[[dict[str, Any]], Any]] = {
    "arm_that_wears_the_watch": lambda clip: clip["arm"],
    "change_of_exercise": lambda packet: packet["change"],
    "exercise_of_a_new_patient": lambda packet: packet["exercise"],
    "stop_of_a_courier": lambda fix: fix["standing_for"] >= 55,
}


def fit(features: Any, labels: Any, penalty: float) -> Any:
    """Return ridge weights for the features as they are, with the intercepts in the last row."""
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-9
    scaled = np.c_[(features - mean) / spread, np.ones(len(features))]
    truth = np.eye(labels.max() + 1)[labels]
    shrunk = penalty * np.r_[np.ones(len(mean)), 0][:, None]

    def loss(flat: Any) -> tuple[float, Any]:
        weights = flat.reshape(scaled.shape[1], -1)
        logs = log_softmax(scaled @ weights, axis=1)
        slope = scaled.T @ (np.exp(logs) - truth) / len(truth) + shrunk * weights
        return -(truth * logs).sum() / len(truth) + (shrunk * weights**2).sum() / 2, slope.ravel()

    start = np.zeros(scaled.shape[1] * truth.shape[1])
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 100}).x
    weights = found.reshape(scaled.shape[1], -1)
    slopes = weights[:-1] / spread[:, None]
    return np.vstack([slopes, weights[-1] - mean @ slopes])


def held_out(features: Any, labels: Any, folds: Any, penalty: float) -> tuple[float, float]:
    """Return the log loss and the accuracy on recordings that the fit has not seen."""
    logs = np.zeros((len(labels), labels.max() + 1))
    for fold in np.unique(folds):
        own = folds == fold
        weights = fit(features[~own], labels[~own], penalty)
        logs[own] = log_softmax(features[own] @ weights[:-1] + weights[-1], axis=1)
    return -logs[np.arange(len(labels)), labels].mean(), (logs.argmax(axis=1) == labels).mean()


def refit(name: str) -> None:
    solution = load_solution(name)
    examples = [
        (values, label, number % FOLDS)
        for number, recording in enumerate(LabelledTask(name).practice)
        for item, values in solution.observations(labelled_events(recording))
        if (label := LABELS[name](item)) is not None
    ]
    features, names, folds = map(np.array, zip(*examples, strict=True))
    labels = np.unique(names, return_inverse=True)[1]
    trials = {penalty: held_out(features, labels, folds, penalty) for penalty in PENALTIES}
    penalty = min(trials, key=trials.get)
    weights = fit(features, labels, penalty)
    odds = weights[:, 1:] - weights[:, :1]
    cells = [f"{value:.3g}" for value in odds.ravel()]
    width = odds.shape[1] if odds.shape[1] > 1 else 8
    table = "".join(" ".join(cells[n : n + width]) + "\n" for n in range(0, len(cells), width))
    file = SOLUTIONS / f"{name}.py"
    source = re.sub(r'(?s)(TABLE = """\n).*?(""")', rf"\g<1>{table}\2", file.read_text("utf-8"))
    file.write_text(source, "utf-8")
    loss, accuracy = trials[penalty]
    print(f"{name}: penalty {penalty}; held out: loss {loss:.3f}, accuracy {accuracy:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("tasks", metavar="TASK", nargs="+", choices=LABELS)
    for task in parser.parse_args().tasks:
        refit(task)
