# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Grade each two-second strip of ECG as noisy, drifting or clean."""

from statistics import fmean, median
from typing import Any

from chainstream import Agent, create_stream, get_stream

PACKETS_PER_STRIP = 8
NOISE_LIMIT_UV = 12
DRIFT_LIMIT_UV = 400


class EcgStripQuality(Agent):
    def start(self) -> None:
        strips = get_stream(self, "ecg").batch(by_count=PACKETS_PER_STRIP)
        strips.for_each(self.grade, to_stream=create_stream(self, "strips"))

    def grade(self, batch: dict[str, Any]) -> dict[str, Any]:
        packets = batch["item_list"]
        uv = [value for packet in packets for value in packet["uv"]]
        noise = fmean(abs(uv[i] - (uv[i - 1] + uv[i + 1]) / 2) for i in range(1, len(uv) - 1))
        medians = [median(packet["uv"]) for packet in packets]
        drift = max(medians) - min(medians)
        if noise > NOISE_LIMIT_UV:
            grade = "noisy"
        elif drift > DRIFT_LIMIT_UV:
            grade = "drifting"
        else:
            grade = "clean"
        return {"first": packets[0]["first"], "noise_uv": noise, "drift_uv": drift, "grade": grade}
