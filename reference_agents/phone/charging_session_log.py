# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream


class ChargingLog(Agent):
    def start(self) -> None:
        self.was_unplugged = False
        self.first: dict[str, Any] | None = None
        self.charges = create_stream(self, "charges")
        get_stream(self, "battery").for_each(self.read)

    def read(self, reading: dict[str, Any]) -> None:
        if reading["level"] is None:
            return
        if reading["plugged"] and self.was_unplugged:
            self.first = reading
        elif (first := self.first) and not reading["plugged"]:
            lasted = datetime.fromisoformat(reading["at"]) - datetime.fromisoformat(first["at"])
            if (minutes := lasted / timedelta(minutes=1)) >= 5:
                gained = reading["level"] - first["level"]
                self.charges.add_item(
                    {"started_at": first["at"], "minutes": minutes, "gained": gained}
                )
            self.first = None
        self.was_unplugged = not reading["plugged"]
