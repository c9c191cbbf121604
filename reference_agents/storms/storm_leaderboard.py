# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
SETTLE_S = 0.5  # for the other fixes with the same time to arrive


def top_three(fixes: list[Item]) -> list[str]:
    winds, pressures = defaultdict(list), defaultdict(list)
    for fix in fixes:
        winds[fix["storm"]].append(fix["wind_kn"])
        pressures[fix["storm"]].append(fix["pressure_hpa"])
    return sorted(winds, key=lambda storm: (-max(winds[storm]), min(pressures[storm]), storm))[:3]


class StormLeaderboard(Agent):
    def start(self) -> None:
        self.latest: datetime | None = None
        self.week: list[Item] = []
        self.shown: list[str] = []
        self.boards = create_stream(self, "boards")
        get_stream(self, "fixes").for_each(self.collect)

    def collect(self, fix: Item) -> None:
        at = datetime.fromisoformat(fix["at"])
        if at != self.latest:
            self.latest = at
            Timer(SETTLE_S, self.rank, [at]).start()
        if fix["wind_kn"] >= 35:
            self.week.append({**fix, "at": at})

    def rank(self, at: datetime) -> None:
        self.week = [fix for fix in self.week if at - fix["at"] < timedelta(days=7)]
        if (board := top_three(self.week)) != self.shown:
            self.shown = board
            self.boards.add_item({"at": at, "storms": board})
