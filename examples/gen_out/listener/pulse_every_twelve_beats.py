# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Update the pulse display once every twelve beats."""

from statistics import fmean
from typing import Any

from chainstream import Agent, create_stream, get_stream


class PulseEveryTwelveBeats(Agent):
    def start(self) -> None:
        dozens = get_stream(self, "beats").batch(by_count=12)
        dozens.for_each(self.summarise, to_stream=create_stream(self, "display"))

    def summarise(self, batch: dict[str, Any]) -> dict[str, Any]:
        beats = batch["item_list"]
        intervals = [beat["rr_ms"] for beat in beats]
        return {
            "at": beats[-1]["at"],
            "bpm": 60_000 / fmean(intervals),
            "shortest_ms": min(intervals),
            "longest_ms": max(intervals),
        }
