# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

import numpy as np
from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
HERTZ = np.fft.rfftfreq(256, 1 / 64)


class GaitFreezeIndex(Agent):
    def __init__(self) -> None:
        super().__init__("gait_freeze_index")
        self.wave: list[int] = []
        self.was_high = False

    def start(self) -> None:
        get_stream(self, "ankle").for_each(self.measure, create_stream(self, "gait"))

    def measure(self, sample: Item) -> Item | None:
        self.wave.append(sample["vertical"])
        if len(self.wave) < 256:
            return None
        power = np.abs(np.fft.rfft(self.wave, norm="forward")) ** 2
        del self.wave[:32]
        stepping = power[(HERTZ >= 0.5) & (HERTZ < 3)].sum()
        trembling = power[(HERTZ >= 3) & (HERTZ <= 8)].sum()
        index = None if stepping + trembling < 1000 else trembling / stepping
        high = index is not None and index > 0.75
        state = "standing" if index is None else "unsteady" if high and self.was_high else "walking"
        self.was_high = high
        return {"n": sample["n"], "index": index, "state": state}
