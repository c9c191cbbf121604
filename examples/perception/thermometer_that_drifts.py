# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Predict the differences between the thermometers, and look for a ramp in what is left over."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

Events = Iterable[tuple[str, Any]]

SENSORS = [f"t{number}" for number in range(1, 7)]
LEARNING = 240  # hours
RESTING = 48  # hours without drift after a recalibration
WINDOW = 48  # hours in which a ramp may have begun
WIDTH = 2.5  # hours: each time of day is also fitted on those this near
RIDGE = 0.3
WET = 22.0  # a squared error, in standard deviations, that only a sprinkler explains
DRYING = 5  # hours
TRUST = 0.7  # the errors are less independent than the model takes them to be
NOVELTY = 5.0  # how much less an hour counts if its weather is unlike that of the fitted hours
FLOOR = 0.002  # °C² added to each variance
EVIDENCE = 4.0  # the log likelihood ratio that is worth a report
PAUSE = 100  # hours after a report, unless a recalibration comes first
RATES = np.array([sign * rate / 24 for sign in (-1, 1) for rate in (0.3, 0.45, 0.6, 0.75)])
# Five independent differences among the six thermometers.
CONTRASTS = np.linalg.svd(np.eye(6) - 1 / 6)[0][:, :5]


def design(levels: Any) -> tuple[Any, Any]:
    """Return the predictors and the differences of each hour but the first two."""
    gaps, mean = levels @ CONTRASTS, levels.mean(axis=1) / 5 - 4
    trend = np.c_[
        mean[2:], mean[1:-1], mean[:-2], np.abs(mean[2:] - 0.8), np.full(len(mean) - 2, 9)
    ]
    return np.c_[gaps[1:-1], gaps[:-2], trend], gaps[2:]


class Model:
    """A vector autoregression for each time of day, fitted on the hours known to be sound."""

    def __init__(self, levels: Any, sound: Any) -> None:
        inputs, gaps = design(levels)
        hours = np.arange(2, len(levels)) % 24
        apart = (hours - np.arange(24)[:, None] + 12) % 24 - 12
        used = sound[2:]
        for _ in range(2):
            near = (np.exp(-((apart / WIDTH) ** 2) / 2) * used)[:, None]
            weighted = inputs.T * near
            gram = weighted @ inputs + RIDGE * np.eye(inputs.shape[1])
            self.weights = np.linalg.solve(gram, weighted @ gaps)
            errors = gaps - inputs @ self.weights
            free = np.maximum(near.sum(axis=2, keepdims=True) - 8, 4)
            covariance = (errors.swapaxes(1, 2) * near) @ errors / free
            self.precision = np.linalg.inv(covariance + FLOOR * np.eye(5))
            own = errors[hours, np.arange(len(hours))]
            size = np.einsum("ti,tij,tj->t", own, self.precision[hours], own)
            used = sound[2:] & (np.convolve(size > 18, np.ones(3))[: len(size)] == 0)
        self.inverse = np.linalg.inv(gram)
        # The error that a drift of 1 °C leaves in this hour, the next, and the one after.
        now = np.broadcast_to(CONTRASTS, (24, 6, 5))
        lagged = (-CONTRASTS @ self.weights[:, n : n + 5] for n in (0, 5))
        self.effects = np.stack([now, *lagged], axis=2)

    def error(self, levels: Any, hour: int) -> tuple[Any, float]:
        """Return the error of the last hour's prediction, and that hour's leverage."""
        inputs, gaps = (each[-1] for each in design(levels))
        return gaps - inputs @ self.weights[hour % 24], inputs @ self.inverse[hour % 24] @ inputs


def agent(events: Events) -> Iterator[tuple[str, Any]]:
    rows: list[list[float]] = []
    sound: list[bool] = []
    model, earliest, quiet_until, wet_until = None, LEARNING, 0, 0
    ramps = np.maximum(0, np.arange(WINDOW) - np.arange(3)[:, None])
    # By thermometer and by the ramp's age: its match with the errors, and with itself.
    sums = np.zeros((2, 6, WINDOW))
    for hour, (_, reading) in enumerate(events):
        rows.append([reading[name] for name in SENSORS])
        sound.append(True)
        if reading["recalibrated"]:
            sound[hour - 110 : hour + 1] = [False] * 111
            model, earliest, quiet_until = None, hour + RESTING, 0
        if hour == earliest:
            model, sums = Model(np.array(rows), np.array(sound)), 0 * sums
        if model is None:
            continue
        sums[:, :, 1:], sums[:, :, 0] = sums[:, :, :-1], 0
        error, leverage = model.error(np.array(rows[-3:]), hour)
        precision = model.precision[hour % 24]
        size = error @ precision @ error
        if size > WET:
            wet_until = hour + DRYING
        if hour > wet_until:
            expected = ramps.T @ model.effects[hour % 24]
            scaled = expected @ precision * TRUST / (1 + NOVELTY * leverage)
            sums += [scaled @ error, (scaled * expected).sum(axis=2)]
        rates = RATES[:, None, None]
        logs = np.minimum(rates * sums[0] - rates**2 * sums[1] / 2, 200)
        ratios = np.exp(logs).mean(axis=(0, 2))
        if hour >= quiet_until and ratios.max() > np.exp(EVIDENCE):
            quiet_until = hour + PAUSE
            yield "drifts", {"sensor": SENSORS[ratios.argmax()]}
