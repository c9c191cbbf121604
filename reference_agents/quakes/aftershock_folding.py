# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import Counter
from datetime import datetime, timedelta
from math import asin, cos, radians, sin, sqrt
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def distance_km(a: Item, b: Item) -> float:
    north, east = radians(a["lat"] - b["lat"]), radians(a["lon"] - b["lon"])
    narrowing = cos(radians(a["lat"])) * cos(radians(b["lat"]))
    return 2 * 6371 * asin(sqrt(sin(north / 2) ** 2 + narrowing * sin(east / 2) ** 2))


def covers(alert: Item, quake: Item) -> bool:
    size = alert["magnitude"]
    return (
        quake["magnitude"] <= size
        and quake["at"] <= alert["until"]
        and distance_km(alert, quake) <= 10 * size
    )


class AftershockFolding(Agent):
    def start(self) -> None:
        self.alerted: list[Item] = []
        self.counts: Counter[str] = Counter()
        self.alerts = create_stream(self, "alerts")
        self.aftershocks = create_stream(self, "aftershocks")
        get_stream(self, "events").for_each(self.fold)

    def fold(self, event: Item) -> None:
        if event["kind"] != "earthquake" or event["magnitude"] < 1:
            return
        quake = {**event, "at": datetime.fromisoformat(event["at"])}
        if covering := [alert for alert in self.alerted if covers(alert, quake)]:
            parent = max(covering, key=lambda alert: (alert["magnitude"], alert["at"]))["id"]
            self.counts[parent] += 1
            number = self.counts[parent]
            self.aftershocks.add_item({"id": quake["id"], "follows": parent, "number": number})
        else:
            self.alerted.append({**quake, "until": quake["at"] + timedelta(days=1)})
            self.alerts.add_item({"id": quake["id"], "magnitude": quake["magnitude"]})
