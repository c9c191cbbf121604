# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import deque
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def seconds(start: Item, end: Item) -> float:
    return (datetime.fromisoformat(end["at"]) - datetime.fromisoformat(start["at"])).total_seconds()


class QuickTripsAndBack(Agent):
    def __init__(self) -> None:
        super().__init__("quick_trips_and_back")
        self.stays: deque[list[Item]] = deque(maxlen=3)

    def start(self) -> None:
        get_stream(self, "presence").for_each(self.follow, create_stream(self, "trips"))

    def follow(self, sighting: Item) -> Item | None:
        room = sighting["room"]
        if self.stays and self.stays[-1][0]["room"] == room:
            self.stays[-1].append(sighting)
            return None
        self.stays.append([sighting])
        if len(self.stays) < 3:
            return None
        left, other, _ = self.stays
        away = seconds(left[-1], sighting)
        if len(left) >= 4 and left[0]["room"] == room and away <= 60:
            went_to = other[0]["room"]
            return {"back_at": sighting["at"], "room": room, "went_to": went_to, "away_s": away}
        return None
