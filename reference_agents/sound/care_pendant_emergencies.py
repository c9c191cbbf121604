# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream


class Emergencies(Agent):
    def start(self) -> None:
        get_stream(self, "recordings").for_each(self.listen, create_stream(self, "alerts"))

    def listen(self, item: dict[str, Any]) -> dict[str, Any] | None:
        return {"id": item["id"], "emergency": item["emergency"]} if item["emergency"] else None
