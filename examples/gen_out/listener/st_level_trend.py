# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Measure the ST level of each narrow heartbeat, with its recent trend."""

from collections import deque
from statistics import fmean, median
from typing import Any

from chainstream import Agent, create_stream, get_stream

BEFORE = range(-32, -16)
AFTER = range(22, 38)
NARROW_MS = 28
STEADY_UV = 100
TREND_LENGTH = 9


class StLevelTrend(Agent):
    def start(self) -> None:
        self.signal: dict[int, int] = {}
        self.waiting: deque[int] = deque()  # spikes whose later samples have yet to arrive
        self.levels: deque[float] = deque(maxlen=TREND_LENGTH)
        self.was_narrow = False
        self.st_levels = create_stream(self, "st_levels")
        get_stream(self, "ecg").for_each(self.add_packet)
        get_stream(self, "beats").for_each(self.add_beat)

    def add_packet(self, packet: dict[str, Any]) -> None:
        self.signal.update(enumerate(packet["uv"], start=packet["first"]))
        self.measure_waiting()

    def add_beat(self, beat: dict[str, Any]) -> None:
        is_narrow = beat["width_ms"] < NARROW_MS
        if is_narrow and self.was_narrow:
            self.waiting.append(beat["sample"])
        self.was_narrow = is_narrow
        self.measure_waiting()

    def measure_waiting(self) -> None:
        newest = next(reversed(self.signal), -1)
        while self.waiting and self.waiting[0] + AFTER[-1] <= newest:
            spike = self.waiting.popleft()
            if spike + BEFORE[0] not in self.signal:
                continue  # it began before the first packet
            before = [self.signal[spike + offset] for offset in BEFORE]
            if max(before) - min(before) > STEADY_UV:
                continue
            level = fmean(self.signal[spike + offset] for offset in AFTER) - fmean(before)
            self.levels.append(level)
            trend = median(self.levels)
            self.st_levels.add_item({"sample": spike, "st_uv": level, "trend_uv": trend})
