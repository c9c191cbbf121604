# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

GRACE_S = 0.001  # lets a request be settled exactly at its deadline


def deadline(at: datetime) -> datetime:
    left = timedelta(hours=6)
    opens = at.replace(hour=9, minute=0)
    while True:
        if opens.weekday() < 5:
            start, closes = max(at, opens), opens.replace(hour=17)
            if start + left <= closes:
                return start + left
            left -= max(closes - start, timedelta())
        opens += timedelta(days=1)


class OverdueReviews(Agent):
    def start(self) -> None:
        self.unsettled: dict[str, dict[str, Timer]] = defaultdict(dict)
        self.overdue = create_stream(self, "overdue")
        get_stream(self, "reviews").for_each(self.settle)
        get_stream(self, "pull_events").for_each(self.follow)

    def follow(self, event: dict[str, Any]) -> None:
        if event["action"] == "review_requested":
            self.request(event["pull"], event["reviewer"], datetime.fromisoformat(event["at"]))
        elif event["action"] == "review_request_removed":
            self.settle(event)
        elif event["action"] in ("merged", "closed"):
            for timer in self.unsettled.pop(event["pull"], {}).values():
                timer.cancel()

    def request(self, pull: str, reviewer: str, at: datetime) -> None:
        if reviewer not in self.unsettled[pull]:
            due = deadline(at)
            item = {"pull": pull, "reviewer": reviewer, "requested_at": at, "due_at": due}
            timer = Timer((due - at).total_seconds() + GRACE_S, self.overdue.add_item, [item])
            self.unsettled[pull][reviewer] = timer
            timer.start()

    def settle(self, event: dict[str, Any]) -> None:
        if timer := self.unsettled[event["pull"]].pop(event["reviewer"], None):
            timer.cancel()
