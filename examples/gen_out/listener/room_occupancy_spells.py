# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Group motion detections into the spells for which each room was in use."""

from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

MAX_GAP = timedelta(minutes=10)


class RoomOccupancy(Agent):
    def start(self) -> None:
        self.current: dict[str, dict[str, Any]] = {}
        self.spells = create_stream(self, "spells")
        get_stream(self, "motion").for_each(self.detect)

    def detect(self, motion: dict[str, Any]) -> None:
        room, at = motion["room"], datetime.fromisoformat(motion["at"])
        if room in self.current and at - self.current[room]["last_at"] > MAX_GAP:
            self.close(room)
        spell = self.current.setdefault(room, {"room": room, "first_at": at, "detections": 0})
        spell["last_at"] = at
        spell["detections"] += 1

    def close(self, room: str) -> None:
        spell = self.current.pop(room)
        if spell["detections"] >= 3:
            self.spells.add_item(spell)

    def stop(self) -> None:
        for room in list(self.current):
            self.close(room)
