"""Simulate raw_data/perception/water_meters: homes that use water daily, and sometimes leak."""

import math
from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from _simulation import Row, wander, write_recordings

DAY = 48  # readings
DAYS = 56
# Draws per person in each hour of the day.
ROUTINE = (
    *(0.2, 0.08, 0.06, 0.06, 0.08, 0.3, 1.4, 2.4, 1.6, 0.8, 0.6, 0.6),
    *(0.9, 0.8, 0.5, 0.5, 0.8, 1.3, 1.9, 1.7, 1.3, 1.4, 1.3, 0.6),
)
DRAWS = {0.4: 4, 1.5: 4, 6: 4, 12: 1, 50: 0.7}  # typical litres, and their odds


def daily_use(rng: Random) -> list[float]:
    people, shift = rng.randint(1, 5), rng.randint(-2, 4)
    ice, purifier, softener, garden = (rng.random() < share for share in (0.6, 0.6, 0.4, 0.4))
    litres, away = [0.0] * (DAY * (DAYS + 1)), 0
    for day, dryness in enumerate(wander(rng, DAYS, 1, 4)):
        away = rng.randint(1, 4) if rng.random() < 0.04 else max(0, away - 1)
        late = shift + (3 if day % 7 > 4 else 0) + rng.randint(-1, 1)
        for slot in range(DAY):
            n = day * DAY + slot
            rate = 0 if away else people * ROUTINE[(slot - late) % DAY // 2] / 2
            waited = rng.expovariate(1)
            while waited < rate:
                typical = rng.choices(list(DRAWS), list(DRAWS.values()))[0]
                litres[n] += typical * math.exp(rng.gauss(0, 0.25))
                waited += rng.expovariate(1)
            if ice and not away and rng.random() < 0.25:
                litres[n] += 0.15
            if purifier and rng.random() < 0.05 * min(rate, 1):
                flow = rng.uniform(0.8, 2)
                for later in range(rng.randint(3, 9)):
                    litres[n + later] += flow
        if softener and day % 6 == 2:
            for slot in (4, 5, 6):
                litres[day * DAY + slot] += rng.uniform(25, 60)
        if garden and dryness > 0.5:
            for slot in range(8, 12):
                litres[day * DAY + slot] += 4
    return litres[: DAY * DAYS]


def home(rng: Random) -> Iterator[Row]:
    litres = daily_use(rng)
    leaking_for = [0] * len(litres)
    start = int(DAY * rng.uniform(7, 14))
    while start < len(litres) - DAY:
        flow = math.exp(rng.uniform(math.log(0.25), math.log(2))) / 2
        end = start + int(DAY * rng.uniform(2, 4))
        for n in range(start, min(end, len(litres))):
            pressure = 1 + 0.08 * math.cos(2 * math.pi * (n - 6) / DAY)
            litres[n] += flow * pressure
            leaking_for[n] = n - start + 1
        start = end + int(DAY * rng.uniform(2, 10))
    total, begins = rng.uniform(1e5, 9e5), datetime(2026, 4, 6)
    for n, used in enumerate(litres):
        before, total = total, total + used
        yield {
            "at": (begins + timedelta(minutes=30 * (n + 1))).isoformat(),
            "litres": int(total) - int(before),
            "leaking_for": leaking_for[n],
        }


if __name__ == "__main__":
    write_recordings("water_meters/meters.csv.gz", "home", 20, home)
