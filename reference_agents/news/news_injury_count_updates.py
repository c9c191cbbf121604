# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class NewsInjuryCountUpdates(Agent):
    def start(self) -> None:
        self.counts: dict[str, int] = {}
        get_stream(self, "news").for_each(self.read, create_stream(self, "updates"))

    def read(self, report: Item) -> Item | None:
        story, injured = report["story"], report["injured"]
        if injured is None or injured == self.counts.get(story):
            return None
        change = injured - self.counts.get(story, 0)
        self.counts[story] = injured
        return {"id": report["id"], "injured": injured, "change": change}
