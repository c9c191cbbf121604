# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

PATIENCE = timedelta(minutes=5)
GRACE_S = 0.001  # lets a closing at exactly five minutes come first


class DoorLeftOpen(Agent):
    def start(self) -> None:
        self.timers: dict[str, Timer] = {}
        self.reminders = create_stream(self, "reminders")
        get_stream(self, "doors").for_each(self.watch)

    def watch(self, report: dict[str, Any]) -> None:
        door, at = report["door"], datetime.fromisoformat(report["at"])
        if report["state"] == "open" and door not in self.timers:
            reminder = {"door": door, "opened_at": at, "remind_at": at + PATIENCE}
            wait = PATIENCE.total_seconds() + GRACE_S
            self.timers[door] = Timer(wait, self.reminders.add_item, [reminder])
            self.timers[door].start()
        elif report["state"] == "closed" and door in self.timers:
            self.timers.pop(door).cancel()
