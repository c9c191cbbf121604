# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from typing import Any

from chainstream import Agent, create_stream, get_stream


def fault(merge: dict[str, Any], reviews: list[dict[str, Any]]) -> str | None:
    positions = {
        review["reviewer"]: review
        for review in reviews
        if review["verdict"] != "commented" and review["reviewer"] != merge["author"]
    }.values()
    if any(review["verdict"] == "changes_requested" for review in positions):
        return "changes_requested"
    if not positions:
        return "no_approval"
    return None if merge["head"] in [review["commit"] for review in positions] else "stale_approval"


class UnapprovedMerges(Agent):
    def start(self) -> None:
        self.opened: set[str] = set()
        self.reviews: dict[str, list[dict[str, Any]]] = defaultdict(list)
        get_stream(self, "reviews").for_each(self.add_review)
        get_stream(self, "pull_events").for_each(self.judge, create_stream(self, "flagged_merges"))

    def add_review(self, review: dict[str, Any]) -> None:
        self.reviews[review["pull"]].append(review)

    def judge(self, event: dict[str, Any]) -> dict[str, Any] | None:
        pull = event["pull"]
        if event["action"] == "opened":
            self.opened.add(pull)
        if event["action"] != "merged" or pull not in self.opened:
            return None
        reason = fault(event, self.reviews[pull])
        return {"pull": pull, "merged_at": event["at"], "reason": reason} if reason else None
