# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
GRACE = timedelta(hours=2)


def figures(hour: datetime, magnitudes: list[float]) -> Item:
    return {"hour": hour, "events": len(magnitudes), "max_magnitude": max(magnitudes)}


class HourlyBulletinWithCorrections(Agent):
    def start(self) -> None:
        self.known: dict[datetime, list[float]] = defaultdict(list)
        self.waiting: set[datetime] = set()
        self.bulletins = create_stream(self, "bulletins")
        get_stream(self, "events").for_each(self.add, create_stream(self, "corrections"))

    def add(self, event: Item) -> Item | None:
        hour = datetime.fromisoformat(event["at"]).replace(minute=0, second=0, microsecond=0)
        delay = datetime.fromisoformat(event["updated"]) - (hour + timedelta(hours=1))
        if delay >= timedelta(hours=48):
            return None
        is_greatest = all(event["magnitude"] > other for other in self.known[hour])
        self.known[hour].append(event["magnitude"])
        if delay >= GRACE:
            return {"id": event["id"], **figures(hour, self.known[hour])} if is_greatest else None
        if hour not in self.waiting:
            self.waiting.add(hour)
            Timer((GRACE - delay).total_seconds(), self.publish, [hour]).start()
        return None

    def publish(self, hour: datetime) -> None:
        self.waiting.remove(hour)
        self.bulletins.add_item(figures(hour, self.known[hour]))

    def stop(self) -> None:
        for hour in sorted(self.waiting):
            self.publish(hour)
