# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import deque
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
ROUTERS = ("r1", "r2", "r3", "r4", "r5", "r6", "r7")


class RouterHandover(Agent):
    def __init__(self) -> None:
        super().__init__("router_handover")
        self.current: str | None = None
        self.challengers: deque[str | None] = deque(maxlen=3)

    def start(self) -> None:
        get_stream(self, "scans").for_each(self.choose, create_stream(self, "handovers"))

    def choose(self, scan: Item) -> Item | None:
        best = max(ROUTERS, key=scan.__getitem__)
        self.current = self.current or best
        gain = scan[best] - scan[self.current]
        self.challengers.append(best if gain >= 6 else None)
        if self.challengers.count(best) < 3:
            return None
        old, self.current = self.current, best
        return {"at": scan["at"], "old": old, "new": best, "gain_db": gain}
