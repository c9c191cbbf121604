# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Find heartbeats in raw ECG packets, with the heart rate at each."""

from collections import deque
from typing import Any

from chainstream import Agent, create_stream, get_stream

SAMPLE_RATE = 360
BASELINE_OFFSET = 18
PEAK_REACH = 72
MARGIN = BASELINE_OFFSET + PEAK_REACH
MIN_HEIGHT_UV = 1000
LONGEST_INTERVAL = 432  # 1.2 seconds, in samples


class BeatsFromRawEcg(Agent):
    def start(self) -> None:
        # Just enough signal to judge the sample in the middle.
        self.window: deque[int] = deque(maxlen=2 * MARGIN + 1)
        self.previous: int | None = None
        self.heartbeats = create_stream(self, "heartbeats")
        get_stream(self, "ecg").for_each(self.scan)

    def scan(self, packet: dict[str, Any]) -> None:
        for number, value in enumerate(packet["uv"], start=packet["first"]):
            self.window.append(value)
            if len(self.window) == self.window.maxlen and self.middle_is_beat():
                self.report(number - MARGIN)

    def height(self, index: int) -> float:
        baseline = self.window[index - BASELINE_OFFSET] + self.window[index + BASELINE_OFFSET]
        return self.window[index] - baseline / 2

    def middle_is_beat(self) -> bool:
        if self.height(MARGIN) < MIN_HEIGHT_UV:
            return False
        # max keeps the earliest of equal heights.
        return max(range(MARGIN - PEAK_REACH, MARGIN + PEAK_REACH + 1), key=self.height) == MARGIN

    def report(self, sample: int) -> None:
        bpm = None
        if self.previous is not None and sample - self.previous <= LONGEST_INTERVAL:
            bpm = 60 * SAMPLE_RATE / (sample - self.previous)
        self.previous = sample
        self.heartbeats.add_item({"sample": sample, "height_uv": self.height(MARGIN), "bpm": bpm})
