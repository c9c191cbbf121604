"""Simulate raw_data/perception/greenhouse_sensors: six thermometers, which sometimes drift."""

import math
from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from _simulation import Row, wander, write_recordings

HOURS = 24 * 80
SENSORS = tuple(f"t{number}" for number in range(1, 7))


def climate(rng: Random) -> Iterator[tuple[float, float, float, float, float]]:
    """Yield each hour's air temperature, sun, heating and venting (0 to 1), and the wind."""
    weather = wander(rng, HOURS, 4, 70), wander(rng, HOURS, 1.3, 30), wander(rng, HOURS, 1, 20)
    air, setpoint = 16.0, rng.uniform(13, 17)
    for hour, (front, cloud, wind) in enumerate(zip(*weather, strict=True)):
        sun = max(0, math.sin(math.pi * (hour % 24 - 6) / 12)) / (1 + math.exp(cloud))
        outside = 7 + 6 * hour / HOURS + front + 4 * math.sin(math.pi * (hour % 24 - 9) / 12)
        free = outside + 3 + 22 * sun
        heating, venting = max(0, setpoint - free), max(0, free - 24)
        air += 0.6 * (free + 0.9 * heating - 0.7 * venting - air)
        yield air, sun, heating / 12, venting / 10, wind


def readings(rng: Random, hours: list[tuple[float, float, float, float, float]]) -> list[float]:
    """Return what a sound sensor reads, at a place with its own sun, pipes and draughts."""
    offset, speed, sunniest = rng.gauss(0, 0.5), rng.uniform(0.7, 1), rng.uniform(9, 15)
    exposure, pipe, vent, draught = (rng.gauss(0, spread) for spread in (2, 1.2, 1.2, 0.2))
    values, value = [], hours[0][0]
    for hour, local in enumerate(wander(rng, HOURS, 0.13, 8)):
        air, sun, heating, venting, wind = hours[hour]
        beam = sun * math.exp(-(((hour % 24 - sunniest) / 3) ** 2))
        here = air + abs(exposure) * beam + pipe * heating + vent * venting + draught * wind
        value += speed * (here + local - value)
        values.append(value + offset + rng.gauss(0, 0.06))
    for _ in range(rng.randint(3, 8)):  # wetted by the sprinklers, and cooled as it dries
        start, depth = rng.randrange(HOURS - 8), rng.uniform(1, 4)
        for later in range(8):
            values[start + later] -= depth * math.exp(-later / 2)
    return values


def greenhouse(rng: Random) -> Iterator[Row]:
    hours = list(climate(rng))
    values = {name: readings(rng, hours) for name in SENSORS}
    begun, corrected = {}, {}
    start = rng.randint(240, 400)
    while start < HOURS - 48:
        name, length = rng.choice(SENSORS), rng.randint(72, 120)
        rate = rng.choice((-1, 1)) * rng.uniform(0.25, 0.8) / 24
        for hour in range(start, min(start + length, HOURS)):
            values[name][hour] += rate * (hour - start)
        begun[start] = corrected[start + length] = name
        start += length + rng.randint(48, 240)
    for hour in range(HOURS):
        yield {
            "at": (datetime(2026, 2, 16) + timedelta(hours=hour)).isoformat(),
            **{name: round(values[name][hour], 1) for name in SENSORS},
            "recalibrated": corrected.get(hour),
            "drift_begins": begun.get(hour),
        }


if __name__ == "__main__":
    write_recordings("greenhouse_sensors/readings.csv.gz", "house", 16, greenhouse)
