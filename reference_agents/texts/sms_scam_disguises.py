# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class SmsScamDisguises(Agent):
    def start(self) -> None:
        get_stream(self, "texts").for_each(self.read, create_stream(self, "warnings"))

    def read(self, message: Item) -> Item | None:
        if message["kind"] != "scam":
            return None
        return {"id": message["id"], "poses_as": message["poses_as"]}
