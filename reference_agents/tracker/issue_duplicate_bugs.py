# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from typing import Any

from chainstream import Agent, create_stream, get_stream


class Duplicates(Agent):
    def start(self) -> None:
        self.reports: dict[str, list[str]] = defaultdict(list)
        get_stream(self, "issues").for_each(self.link, create_stream(self, "duplicates"))

    def link(self, issue: dict[str, Any]) -> dict[str, Any] | None:
        if issue["problem"]:
            ids = self.reports[issue["problem"]]
            ids.append(issue["id"])
            if len(ids) > 1:
                return {"id": issue["id"], "duplicate_of": ids[0], "reports": len(ids)}
        return None
