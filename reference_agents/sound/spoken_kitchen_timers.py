# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream


class KitchenTimers(Agent):
    def start(self) -> None:
        self.running: dict[str, datetime] = {}
        self.rings = create_stream(self, "rings")
        get_stream(self, "requests").for_each(self.obey)

    def obey(self, request: dict[str, Any]) -> None:
        at, name = datetime.fromisoformat(request["at"]), request["timer"]
        if request["action"] == "set":
            self.schedule(name, at, at + timedelta(minutes=request["minutes"]))
        elif request["action"] == "extend" and name in self.running:
            self.schedule(name, at, self.running[name] + timedelta(minutes=request["minutes"]))
        elif request["action"] == "cancel":
            self.running.pop(name, None)

    def schedule(self, name: str, now: datetime, due: datetime) -> None:
        self.running[name] = due
        Timer((due - now).total_seconds(), self.ring, [name, due]).start()

    def ring(self, name: str, due: datetime) -> None:
        if self.running.get(name) == due:
            self.rings.add_item({"timer": name, "at": self.running.pop(name)})
