# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report each Wi-Fi scan in which even the strongest router is weak."""

from typing import Any

from chainstream import Agent, create_stream, get_stream

ROUTERS = [f"r{number}" for number in range(1, 8)]  # in the order that breaks ties
WEAKEST_DBM = -56


class WifiDeadSpots(Agent):
    def start(self) -> None:
        get_stream(self, "scans").for_each(self.check, to_stream=create_stream(self, "dead_spots"))

    def check(self, scan: dict[str, Any]) -> dict[str, Any] | None:
        best = max(ROUTERS, key=lambda router: scan[router])
        if scan[best] >= WEAKEST_DBM:
            return None
        return {"at": scan["at"], "router": best, "dbm": scan[best]}
