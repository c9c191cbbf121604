# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class NewsIndependentConfirmation(Agent):
    def start(self) -> None:
        self.owners: dict[str, str] = {}
        self.reports: dict[str, list[Item]] = defaultdict(list)
        self.believed: set[str] = set()
        get_stream(self, "outlets").for_each(self.register)
        get_stream(self, "news").for_each(self.read, create_stream(self, "confirmed"))

    def register(self, outlet: Item) -> None:
        self.owners[outlet["outlet"]] = outlet["owner"]

    def read(self, report: Item) -> Item | None:
        story, owner = report["story"], self.owners[report["outlet"]]
        if story in self.believed:
            return None
        since = (datetime.fromisoformat(report["at"]) - timedelta(hours=24)).isoformat()
        for other in self.reports[story]:
            if other["at"] >= since and self.owners[other["outlet"]] != owner:
                self.believed.add(story)
                return {"id": report["id"], "confirms": other["id"]}
        self.reports[story].append(report)
        return None
