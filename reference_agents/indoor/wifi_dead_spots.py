# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
ROUTERS = ("r1", "r2", "r3", "r4", "r5", "r6", "r7")


class WifiDeadSpots(Agent):
    def __init__(self) -> None:
        super().__init__("wifi_dead_spots")

    def start(self) -> None:
        get_stream(self, "scans").for_each(self.check, create_stream(self, "dead_spots"))

    def check(self, scan: Item) -> Item | None:
        router = max(ROUTERS, key=scan.__getitem__)
        if scan[router] < -56:
            return {"at": scan["at"], "router": router, "dbm": scan[router]}
        return None
