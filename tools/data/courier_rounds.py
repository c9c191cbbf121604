"""Simulate raw_data/perception/courier_rounds: noisy GPS fixes of a courier on foot in a city."""

import math
from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from _simulation import Row, wander, write_recordings

STEP = 5
FIXES = 2160
SHORTEST_STOP = 60
METRES_PER_DEGREE = 111_195


def legs(rng: Random) -> Iterator[tuple[float, float]]:
    """Yield the seconds and the speed of each leg."""
    pace = rng.uniform(1.1, 1.6)
    while True:
        yield rng.uniform(25, 150), pace * rng.uniform(0.85, 1.15)
        kind = rng.random()
        if kind < 0.35:
            yield SHORTEST_STOP + min(rng.expovariate(1 / 70), 240), 0
        elif kind < 0.65:
            yield rng.uniform(10, 40), 0  # a crossing
        elif kind < 0.85:
            yield rng.uniform(50, 160), rng.uniform(0.3, 0.7)  # a crowd, or a search for a door


def courier(rng: Random) -> Iterator[Row]:
    path: list[tuple[complex, int, bool]] = []  # place, seconds spent standing, a stop's start
    place, heading, plan = 0j, 1j ** rng.uniform(0, 4), legs(rng)
    while len(path) < FIXES:
        seconds, speed = next(plan)
        for n in range(math.ceil(seconds / STEP)):
            if speed and rng.random() < 0.06:
                heading *= rng.choice((1j, -1j, 1j, -1j, -1))
            place += heading * speed * STEP
            starts = not speed and n == 0 and seconds >= SHORTEST_STOP
            path.append((place, 0 if speed else (n + 1) * STEP, starts))
    size = len(path)
    slow = map(complex, wander(rng, size, 1, 14), wander(rng, size, 1, 14))
    phone, optimism = rng.uniform(3, 6), rng.uniform(0.8, 1.4)
    latitude, longitude = 48 + rng.uniform(0, 4), rng.uniform(2, 14)
    reflection, reflected_for, lost_for = 0j, 0, 0
    begins = datetime(2026, 3, 9, 9)
    for n, ((place, standing, starts), error, buildings) in enumerate(
        zip(path, slow, wander(rng, size, 0.45, 50), strict=True)
    ):
        spread = phone * math.exp(buildings)
        reflected_for, lost_for = max(0, reflected_for - 1), max(0, lost_for - 1)
        if rng.random() < 0.004 * spread:
            reflection, reflected_for = (
                rng.uniform(15, 60) * 1j ** rng.uniform(0, 4),
                rng.randint(1, 5),
            )
        if rng.random() < 0.006:
            lost_for = rng.randint(1, 6)
        jitter = complex(rng.gauss(0, 0.35), rng.gauss(0, 0.35))
        fix = place + spread * (error + jitter) + (reflection if reflected_for else 0)
        east = fix.real / math.cos(math.radians(latitude))
        reported = {
            "lat": round(latitude + fix.imag / METRES_PER_DEGREE, 6),
            "lon": round(longitude + east / METRES_PER_DEGREE, 6),
            "accuracy": round(1.5 * spread / optimism * math.exp(rng.gauss(0, 0.2)), 1),
        }
        yield {
            "at": (begins + timedelta(seconds=n * STEP)).isoformat(),
            **(dict.fromkeys(reported) if lost_for else reported),
            "standing_for": standing,
            "stop_begins": starts,
        }


if __name__ == "__main__":
    write_recordings("courier_rounds/fixes.csv.gz", "courier", 14, courier)
