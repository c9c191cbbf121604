# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Work out the room of each Wi-Fi scan from the nearest surveyed spots."""

from collections import Counter
from typing import Any

from chainstream import Agent, create_stream, get_stream

ROUTERS = [f"r{number}" for number in range(1, 8)]
WEAKEST_DBM = -80
VOTERS = 4


class RoomFromWifiSurvey(Agent):
    def start(self) -> None:
        self.spots: list[dict[str, Any]] = []
        get_stream(self, "survey").for_each(self.spots.append)
        get_stream(self, "scans").for_each(self.locate, to_stream=create_stream(self, "rooms"))

    def locate(self, scan: dict[str, Any]) -> dict[str, Any]:
        routers = [router for router in ROUTERS if scan[router] >= WEAKEST_DBM]

        def rank(spot: dict[str, Any]) -> tuple[int, int]:
            return sum(abs(spot[router] - scan[router]) for router in routers), spot["spot"]

        nearest = sorted(self.spots, key=rank)[:VOTERS]
        # Among equal counts, most_common keeps the room that it met first.
        room, votes = Counter(spot["room"] for spot in nearest).most_common(1)[0]
        return {"at": scan["at"], "room": room, "votes": votes, "nearest_spot": nearest[0]["spot"]}
