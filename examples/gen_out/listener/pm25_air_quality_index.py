# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Turn each day's PM2.5 into an air quality index."""

import math
from fractions import Fraction
from typing import Any

from chainstream import Agent, create_stream, get_stream

MIN_OBSERVATIONS = 21


def tenths(value: float) -> int:
    # Through its text, so that a float just under 9.1 is not cut down to 9.0.
    return int(Fraction(str(value)) * 10)


class AirQualityIndex(Agent):
    def start(self) -> None:
        self.bands: list[dict[str, Any]] = []
        get_stream(self, "bands").for_each(self.bands.append)
        get_stream(self, "continuous").for_each(self.post, to_stream=create_stream(self, "notices"))

    def post(self, day: dict[str, Any]) -> dict[str, Any] | None:
        if day["observations"] < MIN_OBSERVATIONS:
            return None
        level = tenths(day["pm25"])
        for band in self.bands:
            low, high = tenths(band["pm25_low"]), tenths(band["pm25_high"])
            if low <= level <= high:
                rise = (band["index_high"] - band["index_low"]) * (level - low) / (high - low)
                index = math.floor(band["index_low"] + rise + 0.5)  # a half rounds up
                return {"day": day["day"], "index": index, "category": band["category"]}
        return None
