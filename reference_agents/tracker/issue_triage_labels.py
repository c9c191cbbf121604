# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream


class Triage(Agent):
    def start(self) -> None:
        get_stream(self, "issues").for_each(self.label, create_stream(self, "labels"))

    def label(self, issue: dict[str, Any]) -> dict[str, Any]:
        return {"id": issue["id"], "label": issue["kind"]}
