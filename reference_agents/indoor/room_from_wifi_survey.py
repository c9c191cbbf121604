# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
ROUTERS = ("r1", "r2", "r3", "r4", "r5", "r6", "r7")


class RoomFromWifiSurvey(Agent):
    def __init__(self) -> None:
        super().__init__("room_from_wifi_survey")
        self.survey: list[Item] = []

    def start(self) -> None:
        get_stream(self, "survey").for_each(self.survey.append)
        get_stream(self, "scans").for_each(self.locate, create_stream(self, "rooms"))

    def locate(self, scan: Item) -> Item:
        heard = [router for router in ROUTERS if scan[router] >= -80]
        ranked = sorted(
            self.survey,
            key=lambda spot: (sum([abs(spot[r] - scan[r]) for r in heard]), spot["spot"]),
        )
        votes = [spot["room"] for spot in ranked[:4]]
        room = max(votes, key=votes.count)
        return {
            "at": scan["at"],
            "room": room,
            "votes": votes.count(room),
            "nearest_spot": ranked[0]["spot"],
        }
