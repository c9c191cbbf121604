# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import datetime, time, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream


class TopPartners(Agent):
    def start(self) -> None:
        self.week: str | None = None
        self.shares: dict[str, list[int]] = defaultdict(list)
        self.top_partners = create_stream(self, "top_partners")
        get_stream(self, "agenda").for_each(self.count)

    def count(self, event: dict[str, Any]) -> None:
        if event["response"] != "accepted" or event["all_day"]:
            return
        start, end = datetime.fromisoformat(event["start"]), datetime.fromisoformat(event["end"])
        if self.week is None:
            monday = start.date() - timedelta(days=start.weekday())
            self.week = monday.isoformat()
            over = datetime.combine(monday + timedelta(weeks=1), time.min)
            Timer((over - start).total_seconds(), self.report).start()
        for person in event["people"]:
            self.shares[person].append((end - start) // timedelta(minutes=len(event["people"])))

    def report(self) -> None:
        shares = self.shares
        ranked = sorted(shares, key=lambda name: (-sum(shares[name]), -len(shares[name]), name))
        for rank, person in enumerate(ranked[:3], 1):
            self.top_partners.add_item(
                {"week": self.week, "rank": rank, "person": person, "minutes": sum(shares[person])}
            )
        self.week = None
        shares.clear()

    def stop(self) -> None:
        self.report()
