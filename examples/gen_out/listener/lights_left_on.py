# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Nag about lights that have been burning in empty rooms."""

from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

GRACE = timedelta(minutes=2)
BETWEEN_NAGS = timedelta(minutes=10)


class LightsLeftOn(Agent):
    def start(self) -> None:
        self.unused_since: dict[str, datetime] = {}  # only the lights that are on
        self.nagged: set[str] = set()
        self.last_nag: dict[str, datetime] = {}
        self.nags = create_stream(self, "nags")
        # Commands come first in a tie, so a check already sees those of its own moment.
        get_stream(self, "lights").for_each(self.switch)
        get_stream(self, "presence").for_each(self.check)

    def switch(self, command: dict[str, Any]) -> None:
        room = command["room"]
        if command["state"] == "on":
            self.unused_since.setdefault(room, datetime.fromisoformat(command["at"]))
        else:
            self.unused_since.pop(room, None)
            self.nagged.discard(room)

    def check(self, sighting: dict[str, Any]) -> None:
        now = datetime.fromisoformat(sighting["at"])
        if sighting["room"] in self.unused_since:
            self.unused_since[sighting["room"]] = now
            self.nagged.discard(sighting["room"])
        for room, since in self.unused_since.items():
            too_soon = room in self.last_nag and now - self.last_nag[room] < BETWEEN_NAGS
            if now - since < GRACE or room in self.nagged or too_soon:
                continue
            self.nagged.add(room)
            self.last_nag[room] = now
            self.nags.add_item({"at": now, "room": room, "wasted_s": (now - since).total_seconds()})
