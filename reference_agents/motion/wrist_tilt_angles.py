# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class WristTiltAngles(Agent):
    def __init__(self) -> None:
        super().__init__("wrist_tilt_angles")

    def start(self) -> None:
        get_stream(self, "wrist").for_each(self.angles, create_stream(self, "tilt"))

    def angles(self, sample: Item) -> Item:
        pitch = math.atan2(sample["ax"], math.hypot(sample["ay"], sample["az"]))
        roll = math.atan2(sample["ay"], sample["az"])
        return {"at": sample["at"], "pitch": math.degrees(pitch), "roll": math.degrees(roll)}
