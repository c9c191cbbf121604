# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream


class PillBox(Agent):
    def start(self) -> None:
        get_stream(self, "photos").for_each(self.look, create_stream(self, "missed"))

    def look(self, photo: dict[str, Any]) -> dict[str, Any] | None:
        return {"at": photo["at"], "pills": photo["pills_today"]} if photo["pills_today"] else None
