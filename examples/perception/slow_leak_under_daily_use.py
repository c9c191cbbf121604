# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Track the leak's flow and the meter's unseen remainder with a hidden Markov model."""

import functools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

Events = Iterable[tuple[str, Any]]

BINS = 16  # parts of a litre
FLOWS = np.array([0, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16])  # bins that leak in a reading
START = 0.004  # the chance that a leak starts in a reading
REPAIR = 0.01
SURE = 0.9
OVER = 0.1
PAUSE = 150  # readings between warnings, at least
FIRST_WEEK = 7 * 48
ICE = 0.25  # the chance that an ice maker, if there is one, takes water in a reading
DRAWS = {0.4: 0.29, 1.5: 0.29, 6: 0.29}  # typical litres, and their share of all draws
SPREAD = 0.3  # of the logarithm of a draw
PURIFIER = 0.04  # the chance that it starts to refill, at a busy time of day
SLIP = 0.1  # the chance that a flow is a bin more than its nominal size, or a bin less
BUSY = 1.1  # readings with a draw, for each reading of over two litres
SHARES = [0.02 + 0.0093 * step**2 for step in range(11)]  # of readings with a draw
MOST = 4  # litres, above which a reading says nothing about a leak


def draws(busy: float) -> Any:
    """Return the chance of each amount of ordinary use, in bins, by ice maker and purifier."""
    size = (MOST + 1) * BINS
    amounts = np.log(np.arange(0.5, size) / BINS)
    one = np.zeros(size)
    for litres, share in DRAWS.items():
        bell = np.exp(-(((amounts - np.log(litres)) / SPREAD) ** 2) / 2 - amounts)
        one += share * bell / (SPREAD * np.sqrt(2 * np.pi) * BINS)
    rate, several = -np.log(1 - busy), np.eye(size)[0] * (1 - busy)
    use = several
    for count in range(1, 6):  # the number of draws has a Poisson distribution
        several = np.convolve(several, one)[:size] * rate / count
        use = use + several
    refill = np.r_[np.zeros(13), np.full(19, 1 / 19)]
    with_ice = np.convolve(use, [1 - ICE, 0, 0.6 * ICE, 0.4 * ICE])[:size]
    return np.array([np.convolve(a, b)[:size] for a in (use, with_ice) for b in ([1], refill)])


def counting(busy: float, litres: int) -> Any:
    """Return the chance of a reading and of the next remainder, by state and last remainder."""
    chances = draws(busy)
    if litres > MOST:
        rest = np.repeat(1 - chances.sum(axis=1), len(FLOWS))
        return rest[:, None, None] * np.full((BINS, BINS), 1 / BINS)
    padded = np.pad(chances, ((0, 0), (3 * BINS, BINS)))
    used = np.arange(BINS) - np.arange(BINS)[:, None] - FLOWS[:, None, None] + (litres + 3) * BINS
    slip = np.where(FLOWS > 0, SLIP, 0)[:, None, None]
    moves = (1 - 2 * slip) * padded[:, used] + slip * (padded[:, used - 1] + padded[:, used + 1])
    return moves.reshape(-1, BINS, BINS) + 1e-12


def changes(start: float, busy: float) -> Any:
    """Return the transition matrix over the ice maker, the purifier and the flow."""
    flow = np.eye(len(FLOWS)) * (1 - REPAIR)
    flow[0], flow[:, 0] = REPAIR, start / (len(FLOWS) - 1)
    flow[0, 0] = 1 - start
    purifier = [[1 - PURIFIER * busy, 1 / 6], [PURIFIER * busy, 5 / 6]]
    return np.kron([[0.999, 0.001], [0.001, 0.999]], np.kron(purifier, flow))


def agent(events: Events) -> Iterator[tuple[str, Any]]:
    belief = np.zeros((4 * len(FLOWS), BINS))  # by state and remainder
    belief[:: len(FLOWS)] = 1
    changed, counted = functools.cache(changes), functools.cache(counting)
    busy, seen = [1.0] * 24, [2.0] * 24
    since, armed = PAUSE, True
    for number, (_, reading) in enumerate(events):
        hour, litres = number // 2 % 24, reading["litres"]
        share = SHARES[min(round(10 * (BUSY * busy[hour] / seen[hour]) ** 0.5), 10)]
        busy[hour] += litres > 2
        seen[hour] += 1
        belief = changed(START * (number >= FIRST_WEEK), share) @ belief
        moves = counted(share, min(litres, MOST + 1))
        belief = (belief[:, None] @ moves)[:, 0]
        belief /= belief.sum()
        leaking = 1 - belief[:: len(FLOWS)].sum()
        since += 1
        armed = armed or leaking < OVER
        if armed and since >= PAUSE and leaking > SURE:
            since, armed = 0, False
            yield "warnings", {}
