# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class NewsAboutMyShares(Agent):
    def start(self) -> None:
        self.quiet_until: dict[str, datetime] = {}
        get_stream(self, "holdings").for_each(self.hold)
        get_stream(self, "news").for_each(self.read, create_stream(self, "alerts"))

    def hold(self, holding: Item) -> None:
        self.quiet_until[holding["firm"]] = datetime.min

    def read(self, report: Item) -> Item | None:
        at, firm = datetime.fromisoformat(report["at"]), report["firm"]
        if firm not in self.quiet_until or at < self.quiet_until[firm]:
            return None
        self.quiet_until[firm] = at + timedelta(hours=6)
        return {"id": report["id"], "firm": firm, "event": report["event"]}
