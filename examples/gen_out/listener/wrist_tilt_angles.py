# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Turn each watch sample into pitch and roll angles."""

import math
from typing import Any

from chainstream import Agent, create_stream, get_stream


class WristTiltAngles(Agent):
    def start(self) -> None:
        get_stream(self, "wrist").for_each(self.tilt, to_stream=create_stream(self, "tilt"))

    def tilt(self, sample: dict[str, Any]) -> dict[str, Any]:
        ax, ay, az = sample["ax"], sample["ay"], sample["az"]
        pitch = math.degrees(math.atan2(ax, math.hypot(ay, az)))
        # Whole numbers have no negative zero, so the roll along -z is 180, never -180.
        roll = math.degrees(math.atan2(ay, az))
        return {"at": sample["at"], "pitch": pitch, "roll": roll}
