"""Simulate raw_data/perception/house_meters: the electricity meters of busy homes."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from _simulation import Row, wander, write_recordings

STEP = 10
LENGTH = 8 * 3600
# The range of each appliance's main load in watts, and of its uses in a recording.
APPLIANCES = {
    "kettle": ((1700, 3000), (2, 5)),
    "toaster": ((750, 1500), (1, 3)),
    "microwave": ((1000, 1600), (1, 4)),
    "oven": ((1900, 3000), (1, 2)),
    "washer": ((1800, 2300), (1, 2)),
    "iron": ((1100, 2400), (0, 2)),
    "hair_dryer": ((1100, 2100), (0, 3)),
    "vacuum": ((650, 1400), (0, 2)),
    "hob": ((1000, 2000), (1, 2)),
}
REPORTED = ("kettle", "toaster", "microwave", "oven", "washer")

Load = tuple[float, float, float, float]  # start and length in seconds, watts, var


def cycles(
    rng: Random, span: tuple[float, float], on: float, off: float, watts: float, var: float = 0
) -> Iterator[Load]:
    now, end = span
    while now < end:
        length = min(on * rng.uniform(0.8, 1.2), end - now)
        yield now, length, watts, var
        now += length + off * rng.uniform(0.8, 1.2)


def use(rng: Random, name: str, watts: float) -> Iterator[Load]:
    """Yield the loads of one use, timed from its start."""
    between = rng.uniform
    if name == "kettle":
        yield 0, between(0.35, 1.5) * 4186 * 85 / (0.9 * watts), watts, 0
    elif name == "toaster":
        yield 0, between(90, 220), watts, 0
    elif name == "microwave":
        length, var = between(40, 360), watts * between(0.12, 0.3)
        yield 0, length, 50, 30
        yield from cycles(rng, (0, length), rng.choice((1000, 1000, 18)), 13, watts, var)
    elif name == "oven":
        preheat, length = between(360, 720), between(1500, 3600)
        yield 0, length, 45, 30
        yield 0, preheat, watts, 0
        yield from cycles(rng, (preheat + 150, length), between(50, 110), between(120, 260), watts)
    elif name == "washer":
        length, motor = between(2700, 4200), between(90, 220)
        yield from cycles(rng, (0, length), 14, 9, motor, 0.9 * motor)
        yield between(50, 110), between(480, 1100), watts, 0
        yield length, 300, 2.5 * motor, 2 * motor
    elif name in ("iron", "hob"):
        first = between(50, 110) if name == "iron" else between(120, 420)
        yield 0, first, watts, 0
        span = first + between(20, 60), first + between(400, 1400)
        yield from cycles(rng, span, between(15, 35), between(30, 70), watts)
    elif name == "hair_dryer":
        yield 0, between(70, 330), watts, between(0.02, 0.08) * watts
    else:
        span = 0, between(200, 900)
        yield from cycles(rng, span, between(90, 300), 30, watts, between(0.2, 0.35) * watts)


def home(rng: Random) -> Iterator[Row]:
    loads: list[Load] = [(0, LENGTH, rng.uniform(60, 250), rng.uniform(-60, 20))]
    for _ in range(2):  # a fridge and a freezer
        watts = rng.uniform(70, 160)
        loads += cycles(rng, (rng.uniform(0, 1500), LENGTH), 800, 1500, watts, 0.7 * watts)
    for _ in range(30):  # lights and electronics
        watts = rng.uniform(8, 160)
        loads.append((rng.uniform(0, LENGTH), rng.uniform(60, 4000), watts, -0.2 * watts))
    started: dict[int, str] = {}
    for name, (power, uses) in APPLIANCES.items():
        watts, free = rng.uniform(*power), 0.0
        for start in sorted(rng.uniform(300, LENGTH - 600) for _ in range(rng.randint(*uses))):
            reading = int(start) // STEP
            if start < free or reading in started:
                continue
            own = [(start + delay, *rest) for delay, *rest in use(rng, name, watts)]
            free = max(begins + length for begins, length, _, _ in own) + 400
            loads += own
            if name in REPORTED:
                started[reading] = name
    size = LENGTH // STEP
    real, reactive = [0.0] * size, [0.0] * size
    for start, length, watts, var in loads:
        for n in range(int(start) // STEP, min(size, int(start + length) // STEP + 1)):
            share = (min(start + length, (n + 1) * STEP) - max(start, n * STEP)) / STEP
            real[n] += share * watts
            reactive[n] += share * var
    begins = datetime(2026, 3, 7, 13)
    for n, voltage in enumerate(wander(rng, size, 0.012, 60)):
        scale = (1 + voltage) ** 2
        yield {
            "at": (begins + timedelta(seconds=(n + 1) * STEP)).isoformat(),
            "watts": round(real[n] * scale + rng.gauss(0, 6)),
            "var": round(reactive[n] * scale + rng.gauss(0, 4)),
            "started": started.get(n),
        }


if __name__ == "__main__":
    write_recordings("house_meters/meters.csv.gz", "home", 18, home)
