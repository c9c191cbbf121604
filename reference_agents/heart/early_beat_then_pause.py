# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import deque
from statistics import median
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class EarlyBeatThenPause(Agent):
    def __init__(self) -> None:
        super().__init__("early_beat_then_pause")
        self.beats: deque[Item] = deque(maxlen=7)

    def start(self) -> None:
        get_stream(self, "beats").for_each(self.judge, create_stream(self, "skips"))

    def judge(self, beat: Item) -> Item | None:
        self.beats.append(beat)
        if len(self.beats) < 7:
            return None
        *before, own, pause = (each["rr_ms"] for each in self.beats)
        usual = median(before)
        if usual - own >= 25 and usual + 125 <= pause <= 1500:
            return {"at": self.beats[-2]["at"], "early_by_ms": usual - own, "pause_ms": pause}
        return None
