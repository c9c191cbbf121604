# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream


class Parcels(Agent):
    def start(self) -> None:
        self.count: int | None = None
        self.opened = False
        get_stream(self, "door_openings").for_each(self.open_door)
        get_stream(self, "frames").for_each(self.look, create_stream(self, "parcel_events"))

    def open_door(self, opening: dict[str, Any]) -> None:
        self.opened = True

    def look(self, frame: dict[str, Any]) -> dict[str, Any] | None:
        change = 0 if self.count is None else frame["parcels"] - self.count
        event = "delivered" if change > 0 else "taken_in" if self.opened else "missing"
        self.count, self.opened = frame["parcels"], False
        return {"at": frame["at"], "event": event, "parcels": abs(change)} if change else None
