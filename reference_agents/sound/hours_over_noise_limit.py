# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
import wave
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

import numpy as np
from chainstream import Agent, create_stream, get_stream


def samples_of(path: str) -> np.ndarray:
    with wave.open(path) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(float)


class NoiseLimit(Agent):
    def start(self) -> None:
        self.limits: dict[int, float] = {}
        self.hours: dict[datetime, dict[str, float]] = {}
        self.breaches = create_stream(self, "breaches")
        get_stream(self, "limits").for_each(self.add_limit)
        get_stream(self, "recordings").for_each(self.listen)

    def add_limit(self, row: dict[str, Any]) -> None:
        for hour in range(row["from_hour"], row["to_hour"]):
            self.limits[hour] = row["limit_db"]

    def listen(self, recording: dict[str, Any]) -> None:
        samples = samples_of(recording["clip"])
        if not samples.any():
            return
        at = datetime.fromisoformat(recording["at"])
        hour = at.replace(minute=0)
        if hour not in self.hours:
            Timer((hour + timedelta(hours=1) - at).total_seconds(), self.judge, [hour]).start()
        self.hours.setdefault(hour, {})[recording["at"]] = samples.var()

    def judge(self, hour: datetime) -> None:
        powers = self.hours.pop(hour)
        level = 100 + 10 * math.log10(sum(powers.values()) / len(powers) / 32768**2)
        excess = level - self.limits[hour.hour]
        if len(powers) >= 3 and excess > 0:
            loudest_at = max(powers, key=powers.__getitem__)
            self.breaches.add_item(
                {"hour": hour, "level_db": level, "excess_db": excess, "loudest_at": loudest_at}
            )

    def stop(self) -> None:
        for hour in list(self.hours):
            self.judge(hour)
