# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report review requests left unanswered for six working hours."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, time, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]

# Timers win ties, so wait a little for inputs that come exactly at the deadline.
GRACE = timedelta(seconds=0.5)


def call_at(moment: datetime, action: Callable[..., None], *args: Any) -> Timer:
    """Start a timer that calls the action at the given moment, or now if that has passed."""
    timer = Timer(max(0, (moment - datetime.now()).total_seconds()), action, args)
    timer.start()
    return timer


def deadline(at: datetime) -> datetime:
    left = timedelta(hours=6)
    day = at.date()
    while True:
        start, end = max(at, datetime.combine(day, time(9))), datetime.combine(day, time(17))
        if day.weekday() < 5 and start < end:
            if start + left <= end:
                return start + left
            left -= end - start
        day += timedelta(days=1)


class OverdueReviews(Agent):
    def start(self) -> None:
        self.overdue = create_stream(self, "overdue")
        # A timer stays here after it fires, because an overdue request is still unsettled.
        self.requests: dict[str, dict[str, Timer]] = defaultdict(dict)
        get_stream(self, "reviews").for_each(self.settle)
        get_stream(self, "pull_events").for_each(self.follow)

    def settle(self, event: Item) -> None:
        if timer := self.requests[event["pull"]].pop(event["reviewer"], None):
            timer.cancel()

    def follow(self, event: Item) -> None:
        pull, reviewer, action = event["pull"], event["reviewer"], event["action"]
        if action == "review_requested" and reviewer not in self.requests[pull]:
            at = datetime.fromisoformat(event["at"])
            due = deadline(at)
            report = {"pull": pull, "reviewer": reviewer, "requested_at": at, "due_at": due}
            self.requests[pull][reviewer] = call_at(due + GRACE, self.overdue.add_item, report)
        elif action == "review_request_removed":
            self.settle(event)
        elif action in ("merged", "closed"):
            for timer in self.requests.pop(pull, {}).values():
                timer.cancel()
