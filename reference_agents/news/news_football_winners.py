# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
FIELDS = ("id", "winner", "loser", "winner_goals", "loser_goals")


class NewsFootballWinners(Agent):
    def start(self) -> None:
        get_stream(self, "news").for_each(self.read, create_stream(self, "results"))

    def read(self, report: Item) -> Item | None:
        return {field: report[field] for field in FIELDS} if report["winner"] else None
