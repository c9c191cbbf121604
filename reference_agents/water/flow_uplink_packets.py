# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from statistics import fmean
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]

SIZE = 12


def packet(readings: list[Item]) -> Item:
    flows = [reading["flow"] for reading in readings]
    return {
        "first_at": readings[0]["at"],
        "readings": len(flows),
        "mean_flow": fmean(flows),
        "min_flow": min(flows),
        "max_flow": max(flows),
    }


class FlowUplinkPackets(Agent):
    def __init__(self) -> None:
        super().__init__("flow_uplink_packets")
        self.readings: list[Item] = []

    def start(self) -> None:
        self.packets = create_stream(self, "packets")
        get_stream(self, "readings").for_each(self.collect)

    def collect(self, reading: Item) -> None:
        self.readings.append(reading)
        if len(self.readings) == SIZE:
            self.packets.add_item(packet(self.readings))
            self.readings = []

    def stop(self) -> None:
        if self.readings:
            self.packets.add_item(packet(self.readings))
