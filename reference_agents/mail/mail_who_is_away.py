# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class MailWhoIsAway(Agent):
    def __init__(self) -> None:
        super().__init__("mail_who_is_away")

    def start(self) -> None:
        get_stream(self, "mail").for_each(self.read, create_stream(self, "absences"))

    def read(self, message: Item) -> Item | None:
        if message["kind"] != "away":
            return None
        return {"id": message["id"], "back_on": message["date"], "stand_in": message["stand_in"]}
