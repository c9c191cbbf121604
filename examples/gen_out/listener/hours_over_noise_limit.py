# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""List the hours in which the noise was above the town's limit."""

import math
import wave
from collections.abc import Callable
from datetime import datetime, timedelta
from statistics import fmean
from threading import Timer
from typing import Any

import numpy as np
from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def read_samples(path: str) -> np.ndarray:
    """Return a clip's samples as floats, so that squaring them cannot overflow."""
    with wave.open(path) as clip:
        return np.frombuffer(clip.readframes(clip.getnframes()), dtype="<i2").astype(float)


def call_at(moment: datetime, action: Callable[..., None], *args: Any) -> Timer:
    """Start a timer that calls the action at the given moment, or now if that has passed."""
    timer = Timer(max(0, (moment - datetime.now()).total_seconds()), action, args)
    timer.start()
    return timer


class NoiseWatch(Agent):
    def start(self) -> None:
        self.breaches = create_stream(self, "breaches")
        self.limits: dict[int, float] = {}
        self.hours: dict[datetime, list[tuple[float, datetime]]] = {}
        get_stream(self, "limits").for_each(self.add_limit)
        get_stream(self, "recordings").for_each(self.measure)

    def add_limit(self, row: Item) -> None:
        for hour in range(row["from_hour"], row["to_hour"]):
            self.limits[hour] = row["limit_db"]

    def measure(self, recording: Item) -> None:
        samples = read_samples(recording["clip"])
        if not samples.any():
            return
        at = datetime.fromisoformat(recording["at"])
        hour = at.replace(minute=0, second=0, microsecond=0)
        if hour not in self.hours:
            call_at(hour + timedelta(hours=1), self.judge, hour)
        self.hours.setdefault(hour, []).append((float(samples.var()), at))

    def judge(self, hour: datetime) -> None:
        recordings = self.hours.pop(hour, [])
        if len(recordings) < 3:
            return
        power = fmean(power for power, _ in recordings)
        level = 100 + 10 * math.log10(power / 32768**2) if power else -math.inf
        if (excess := level - self.limits[hour.hour]) > 0:
            _, loudest_at = max(recordings)
            self.breaches.add_item(
                {"hour": hour, "level_db": level, "excess_db": excess, "loudest_at": loudest_at}
            )

    def stop(self) -> None:
        for hour in list(self.hours):
            self.judge(hour)
