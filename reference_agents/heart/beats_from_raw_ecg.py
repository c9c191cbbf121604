# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
from collections import deque
from typing import Any

import numpy as np
from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class BeatsFromRawEcg(Agent):
    def __init__(self) -> None:
        super().__init__("beats_from_raw_ecg")
        self.packets: deque[Item] = deque(maxlen=3)
        self.previous = -math.inf

    def start(self) -> None:
        get_stream(self, "ecg").for_each(self.detect, create_stream(self, "heartbeats"))

    def detect(self, packet: Item) -> list[Item]:
        """Find the beats in the packet before this one, which now has 90 samples on each side."""
        self.packets.append(packet)
        wave = np.concatenate([each["uv"] for each in self.packets])
        heights = wave - (np.roll(wave, 18) + np.roll(wave, -18)) / 2
        beats = []
        for index in np.flatnonzero(heights[90:-90] >= 1000) + 90:
            if heights[index - 72 : index + 73].argmax() == 72:
                sample = self.packets[0]["first"] + int(index)
                apart = (sample - self.previous) / 360
                bpm = 60 / apart if apart <= 1.2 else None
                beats.append({"sample": sample, "height_uv": heights[index], "bpm": bpm})
                self.previous = sample
        return beats
