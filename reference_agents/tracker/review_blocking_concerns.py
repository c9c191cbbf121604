# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream


class Blockers(Agent):
    def start(self) -> None:
        get_stream(self, "comments").for_each(self.read, create_stream(self, "blockers"))

    def read(self, comment: dict[str, Any]) -> dict[str, Any] | None:
        return {"id": comment["id"], "concern": comment["concern"]} if comment["concern"] else None
