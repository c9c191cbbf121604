# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import deque
from statistics import fmean, median
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class StLevelTrend(Agent):
    def __init__(self) -> None:
        super().__init__("st_level_trend")
        self.wave: dict[int, int] = {}
        self.was_narrow = False
        self.waiting: deque[int] = deque()  # spikes whose samples have not all arrived
        self.levels: deque[float] = deque(maxlen=9)

    def start(self) -> None:
        reports = create_stream(self, "st_levels")
        get_stream(self, "ecg").for_each(self.add_packet, reports)
        get_stream(self, "beats").for_each(self.add_beat, reports)

    def add_packet(self, packet: Item) -> list[Item]:
        self.wave.update(enumerate(packet["uv"], packet["first"]))
        return self.measure()

    def add_beat(self, beat: Item) -> list[Item]:
        narrow = beat["width_ms"] < 28
        if narrow and self.was_narrow:
            self.waiting.append(beat["sample"])
        self.was_narrow = narrow
        return self.measure()

    def measure(self) -> list[Item]:
        reports = []
        while self.waiting and self.waiting[0] + 37 in self.wave:
            spike = self.waiting.popleft()
            baseline = [self.wave[n] for n in range(spike - 32, spike - 16)]
            segment = [self.wave[n] for n in range(spike + 22, spike + 38)]
            if max(baseline) - min(baseline) <= 100:
                level = fmean(segment) - fmean(baseline)
                self.levels.append(level)
                reports.append({"sample": spike, "st_uv": level, "trend_uv": median(self.levels)})
        return reports
