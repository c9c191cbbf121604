# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from chainstream import Agent, create_stream, get_stream


class GarageLamp(Agent):
    def start(self) -> None:
        self.is_on = False
        self.idle_since: datetime | None = None  # None after a reminder
        self.switches = create_stream(self, "switches")
        self.reminders = create_stream(self, "reminders")
        get_stream(self, "motion").for_each(self.restart)
        get_stream(self, "frames").for_each(self.look)

    def restart(self, item: dict[str, Any]) -> None:
        self.idle_since = datetime.fromisoformat(item["at"])

    def look(self, frame: dict[str, Any]) -> None:
        at, rows = datetime.fromisoformat(frame["at"]), np.asarray(frame["frame"])[8:16]
        glow = rows[:, 4:20].mean() - rows[:, 28:44].mean() / 4
        if not self.is_on and glow >= 60:
            self.is_on, self.idle_since = True, at
            self.switches.add_item({"at": at, "lamp": "on", "glow": glow})
        elif self.is_on and glow <= 40:
            self.is_on = False
            self.switches.add_item({"at": at, "lamp": "off", "glow": glow})
        if self.is_on and self.idle_since and at - self.idle_since >= timedelta(minutes=10):
            self.reminders.add_item({"at": at, "idle_since": self.idle_since})
            self.idle_since = None
