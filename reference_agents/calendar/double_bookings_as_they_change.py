# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream


class DoubleBookings(Agent):
    def start(self) -> None:
        self.revisions: Counter[str] = Counter()
        self.blocked: dict[str, tuple[datetime, datetime]] = {}
        self.new = create_stream(self, "new_clashes")
        self.cleared = create_stream(self, "cleared_clashes")
        get_stream(self, "changes").for_each(self.apply)

    def overlaps(self, event: str) -> dict[str, float]:
        if event not in self.blocked:
            return {}
        start, end = self.blocked[event]
        return {
            other: (min(end, other_end) - max(start, other_start)) / timedelta(minutes=1)
            for other, (other_start, other_end) in self.blocked.items()
            if start < other_end and other_start < end and other != event
        }

    def apply(self, change: dict[str, Any]) -> None:
        event = change["event"]
        if change["revision"] <= self.revisions[event]:
            return
        self.revisions[event] = change["revision"]
        before = self.overlaps(event)
        self.blocked.pop(event, None)
        if change["status"] == "confirmed" and change["busy"]:
            self.blocked[event] = (
                datetime.fromisoformat(change["start"]),
                datetime.fromisoformat(change["end"]),
            )
        after = self.overlaps(event)
        cause = {"at": change["received_at"], "event": event}
        for other, minutes in after.items():
            if other not in before:
                self.new.add_item(cause | {"other": other, "overlap_min": minutes})
        for other in before:
            if other not in after:
                self.cleared.add_item(cause | {"other": other})
