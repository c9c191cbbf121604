# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Sum up every twelve flow readings in one radio packet."""

from statistics import fmean
from typing import Any

from chainstream import Agent, create_stream, get_stream

READINGS_PER_PACKET = 12


class FlowUplinkPackets(Agent):
    def start(self) -> None:
        # Kept by hand, because batch() would drop the last, shorter packet.
        self.readings: list[dict[str, Any]] = []
        self.packets = create_stream(self, "packets")
        get_stream(self, "readings").for_each(self.collect)

    def collect(self, reading: dict[str, Any]) -> None:
        self.readings.append(reading)
        if len(self.readings) == READINGS_PER_PACKET:
            self.send()

    def send(self) -> None:
        flows = [reading["flow"] for reading in self.readings]
        self.packets.add_item(
            {
                "first_at": self.readings[0]["at"],
                "readings": len(flows),
                "mean_flow": fmean(flows),
                "min_flow": min(flows),
                "max_flow": max(flows),
            }
        )
        self.readings.clear()

    def stop(self) -> None:
        if self.readings:
            self.send()
