# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import Counter, defaultdict
from typing import Any

from chainstream import Agent, create_stream, get_stream


class MergeReadiness(Agent):
    def start(self) -> None:
        self.verdicts: dict[int, dict[str, str]] = defaultdict(dict)
        self.states: dict[int, str] = {}
        get_stream(self, "comments").for_each(self.read, create_stream(self, "states"))

    def read(self, comment: dict[str, Any]) -> dict[str, Any] | None:
        if comment["verdict"] == "neutral":
            return None
        pull = comment["pull"]
        self.verdicts[pull][comment["reviewer"]] = comment["verdict"]
        standing = Counter(self.verdicts[pull].values())
        unblocked = "ready" if standing["approve"] >= 2 else "waiting"
        state = "blocked" if standing["block"] else unblocked
        if state == self.states.get(pull, "waiting"):
            return None
        self.states[pull] = state
        return {"id": comment["id"], "state": state, "approvals": standing["approve"]}
