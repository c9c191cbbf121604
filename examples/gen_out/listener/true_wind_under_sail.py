# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Work out the true wind from the wind felt on board."""

import math
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class TrueWind(Agent):
    def start(self) -> None:
        self.true_wind = create_stream(self, "true_wind")
        self.fix: Item | None = None
        get_stream(self, "boat").for_each(self.remember)
        get_stream(self, "wind").for_each(self.convert)

    def remember(self, fix: Item) -> None:
        if fix["track"] is not None and (fix["speed"] or 0) > 0:
            self.fix = fix

    def convert(self, wind: Item) -> None:
        if self.fix is None:
            return
        angle = math.radians(wind["angle"])
        # The boat's own motion adds wind from dead ahead only.
        ahead = wind["speed"] * math.cos(angle) - self.fix["speed"]
        across = wind["speed"] * math.sin(angle)
        direction = (self.fix["track"] + math.degrees(math.atan2(across, ahead))) % 360
        self.true_wind.add_item(
            {"at": wind["at"], "speed": math.hypot(ahead, across), "direction": direction}
        )
