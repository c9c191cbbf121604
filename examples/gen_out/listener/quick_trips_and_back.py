# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Show each quick trip from a room to one other room and straight back."""

from collections import deque
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream

SETTLED_SIGHTINGS = 4
LONGEST_TRIP_S = 60


@dataclass
class Stay:
    room: str
    last_seen: datetime
    sightings: int = 1


class QuickTripsAndBack(Agent):
    def start(self) -> None:
        self.stays: deque[Stay] = deque(maxlen=3)
        get_stream(self, "presence").for_each(self.follow, to_stream=create_stream(self, "trips"))

    def follow(self, sighting: dict[str, Any]) -> dict[str, Any] | None:
        at, room = datetime.fromisoformat(sighting["at"]), sighting["room"]
        if self.stays and self.stays[-1].room == room:
            self.stays[-1].last_seen = at
            self.stays[-1].sightings += 1
            return None
        self.stays.append(Stay(room, at))
        if len(self.stays) < 3:
            return None
        left, visited, _ = self.stays
        away = (at - left.last_seen).total_seconds()
        if left.room != room or left.sightings < SETTLED_SIGHTINGS or away > LONGEST_TRIP_S:
            return None
        return {"back_at": at, "room": room, "went_to": visited.room, "away_s": away}
