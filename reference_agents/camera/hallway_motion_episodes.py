# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from threading import Timer
from typing import Any

import numpy as np
from chainstream import Agent, create_stream, get_stream

PAUSE_S = 4
GRACE_S = 0.001  # lets a frame after exactly four seconds come first


class Episodes(Agent):
    def start(self) -> None:
        self.previous: np.ndarray | None = None
        self.episode: dict[str, Any] | None = None
        self.episodes = create_stream(self, "episodes")
        get_stream(self, "frames").for_each(self.look)

    def look(self, frame: dict[str, Any]) -> None:
        pixels = np.asarray(frame["frame"], int)[8:]
        before, self.previous = self.previous, pixels
        if before is None:
            return
        changed = int((np.abs(pixels - before) > 20).sum())
        if 24 <= changed <= pixels.size / 2:
            self.episode = self.episode or {"start": frame["at"], "peak_pixels": changed}
            self.episode["end"] = frame["at"]
            self.episode["peak_pixels"] = max(self.episode["peak_pixels"], changed)
            Timer(PAUSE_S + GRACE_S, self.end_if_still, [frame["at"]]).start()

    def end_if_still(self, since: str) -> None:
        if self.episode and self.episode["end"] == since:
            self.episodes.add_item(self.episode)
            self.episode = None

    def stop(self) -> None:
        if self.episode:
            self.episodes.add_item(self.episode)
