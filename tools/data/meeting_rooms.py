"""Simulate raw_data/perception/meeting_rooms: the air of rooms in which people meet."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from _simulation import Row, wander, write_recordings

MINUTES = 11 * 60
DAYS = 2
BREATH = 0.0047 * 60 * 1000  # ppm·m³ of CO2 a minute, from a seated adult


def crowd(people: int) -> str:
    return "empty" if not people else "few" if people < 3 else "some" if people < 6 else "many"


def attendance(rng: Random) -> list[tuple[int, float]]:
    """Return each minute's number of people, and their CO2 output in seated adults."""
    minutes = [(0, 0.0)] * MINUTES
    start = rng.randint(10, 90)
    while start < MINUTES - 60:
        length, effort = rng.randint(15, 80), rng.uniform(0.85, 1.2)
        for _ in range(rng.choice((1, 1, 2, 2, 3, 4, 4, 5, 6, 7, 8, 10))):
            own = effort * rng.uniform(0.75, 1.25)
            arrives = start + int(rng.expovariate(1 / 2))
            leaves = start + length - int(rng.expovariate(1 / 3))
            for n in range(arrives, min(leaves, MINUTES)):
                minutes[n] = minutes[n][0] + 1, minutes[n][1] + own
        start += length + rng.choice((0, 2, 5, 10, 20, 40, 70))
    return minutes


def room(rng: Random) -> Iterator[Row]:
    volume, supply = rng.randint(40, 120), rng.uniform(0.8, 3.5)
    gain, offset, lag = rng.gauss(1, 0.03), rng.gauss(0, 35), rng.uniform(2, 5)
    boost_above = rng.choice((800, 1000, 10_000))
    for day in range(DAYS):
        outdoor = rng.gauss(430, 12)
        air = sensed = outdoor + rng.uniform(0, 40)
        door, window, warmth, before = False, 0, 0.0, 0
        mixing, weather = wander(rng, MINUTES, 0.025, 4), wander(rng, MINUTES, 0.5, 400)
        for minute, (people, output) in enumerate(attendance(rng)):
            if people != before:
                door = rng.random() < (0.2 if people else 0.6)
            window = (
                rng.randint(5, 25) if air > 1100 and rng.random() < 0.015 else max(0, window - 1)
            )
            changes = supply * (1 + min(1, max(0, air - boost_above) / 300)) + 6 * bool(window)
            corridor = 120 / volume * door * (outdoor + 120 - air) / 60
            air += BREATH * output / volume + changes * (outdoor - air) / 60 + corridor
            sensed += (outdoor + (air - outdoor) * (1 + mixing[minute]) - sensed) / lag
            warmth += (18 * output / volume - 3 * bool(window) - warmth) / 35
            before = people
            if minute % 2 == 0:
                at = datetime(2026, 3, 10 + day, 8) + timedelta(minutes=minute)
                yield {
                    "at": at.isoformat(),
                    "co2": round(gain * sensed + offset + rng.gauss(0, 7)),
                    "celsius": round(21 + warmth + weather[minute] + rng.gauss(0, 0.04), 1),
                    "door_open": door,
                    "volume": volume,
                    "crowd": crowd(people),
                }


if __name__ == "__main__":
    write_recordings("meeting_rooms/air.csv.gz", "room", 17, room)
