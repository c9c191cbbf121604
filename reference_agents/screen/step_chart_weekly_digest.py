# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class StepChartWeeklyDigest(Agent):
    def start(self) -> None:
        get_stream(self, "screenshots").for_each(self.look, create_stream(self, "weeks"))

    def look(self, shot: Item) -> Item:
        return {name: shot[name] for name in ("at", "best_day", "days_over_goal")}
