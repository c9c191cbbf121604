# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Total the beats and the time in each training zone."""

from typing import Any

from chainstream import Agent, create_stream, get_stream


class TimeInHeartZones(Agent):
    def start(self) -> None:
        self.zones: list[dict[str, Any]] = []
        self.totals = create_stream(self, "zone_totals")
        get_stream(self, "zones").for_each(self.add_zone)
        get_stream(self, "beats").for_each(self.count)

    def add_zone(self, zone: dict[str, Any]) -> None:
        self.zones.append({**zone, "beats": 0, "ms": 0})

    def count(self, beat: dict[str, Any]) -> None:
        for zone in self.zones:
            if zone["from_bpm"] <= beat["bpm"] <= zone["to_bpm"]:
                zone["beats"] += 1
                zone["ms"] += beat["rr_ms"]

    def stop(self) -> None:
        for zone in self.zones:
            self.totals.add_item(
                {"zone": zone["zone"], "beats": zone["beats"], "seconds": zone["ms"] / 1000}
            )
