# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

HOLD = timedelta(minutes=5)
GRACE_S = 0.001  # lets a webhook that arrives as the time runs out come first


class OrderedPushes(Agent):
    def start(self) -> None:
        self.sent: dict[tuple[str, str], list[dict[str, Any]]] = defaultdict(list)
        self.held: dict[tuple[str, str], dict[str, dict[str, Any]]] = defaultdict(dict)
        self.forwarded = create_stream(self, "forwarded")
        get_stream(self, "pushes").for_each(self.receive)

    def receive(self, push: dict[str, Any]) -> None:
        branch, pushed_at = (push["repo"], push["branch"]), push["pushed_at"]
        sent, held = self.sent[branch], self.held[branch]
        if pushed_at in held or (sent and pushed_at <= sent[-1]["pushed_at"]):
            return
        now = datetime.fromisoformat(push["received_at"])
        held[pushed_at] = push
        self.release(branch, now, "")
        if pushed_at in held:
            wait = HOLD.total_seconds() + GRACE_S
            Timer(wait, self.release, [branch, now + HOLD, pushed_at]).start()

    def release(self, branch: tuple[str, str], now: datetime, give_up_through: str) -> None:
        sent, held = self.sent[branch], self.held[branch]
        for pushed_at in sorted(held):
            gap = bool(sent) and held[pushed_at]["before"] != sent[-1]["after"]
            if not gap or pushed_at <= give_up_through:
                sent.append(held.pop(pushed_at))
                place = {"position": len(sent), "forwarded_at": now, "gap": gap}
                self.forwarded.add_item(sent[-1] | place)
