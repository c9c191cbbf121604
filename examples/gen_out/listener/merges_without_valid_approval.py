# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Flag pull requests merged without a proper sign-off."""

from collections import defaultdict
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def fault(positions: list[Item], head: str) -> str | None:
    if any(review["verdict"] == "changes_requested" for review in positions):
        return "changes_requested"
    if not positions:
        return "no_approval"
    return None if any(review["commit"] == head for review in positions) else "stale_approval"


class SignOffs(Agent):
    def start(self) -> None:
        self.flagged_merges = create_stream(self, "flagged_merges")
        self.opened: set[str] = set()
        self.positions: dict[str, dict[str, Item]] = defaultdict(dict)
        get_stream(self, "reviews").for_each(self.remember)
        get_stream(self, "pull_events").for_each(self.judge)

    def remember(self, review: Item) -> None:
        if review["verdict"] != "commented":
            self.positions[review["pull"]][review["reviewer"]] = review

    def judge(self, event: Item) -> None:
        pull = event["pull"]
        if event["action"] == "opened":
            self.opened.add(pull)
        elif event["action"] == "merged" and pull in self.opened:
            self.positions[pull].pop(event["author"], None)
            if reason := fault(list(self.positions[pull].values()), event["head"]):
                flag = {"pull": pull, "merged_at": event["at"], "reason": reason}
                self.flagged_merges.add_item(flag)
