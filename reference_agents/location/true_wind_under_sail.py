# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class TrueWindUnderSail(Agent):
    def start(self) -> None:
        self.fix: Item | None = None
        get_stream(self, "boat").for_each(self.remember)
        get_stream(self, "wind").for_each(self.correct, create_stream(self, "true_wind"))

    def remember(self, fix: Item) -> None:
        if fix["speed"] and fix["track"] is not None:
            self.fix = fix

    def correct(self, wind: Item) -> Item | None:
        if self.fix is None:
            return None
        angle = math.radians(wind["angle"])
        ahead = wind["speed"] * math.cos(angle) - self.fix["speed"]
        abeam = wind["speed"] * math.sin(angle)
        direction = (self.fix["track"] + math.degrees(math.atan2(abeam, ahead))) % 360
        return {"at": wind["at"], "speed": math.hypot(ahead, abeam), "direction": direction}
