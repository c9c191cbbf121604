# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Log the garage lamp's switches, and remind me when it burns unattended."""

from datetime import datetime, timedelta
from typing import Any

import numpy as np
from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class GarageLamp(Agent):
    def start(self) -> None:
        self.switches = create_stream(self, "switches")
        self.reminders = create_stream(self, "reminders")
        self.lamp_on = False
        self.idle_since: datetime | None = None  # None once the reminder has gone out
        get_stream(self, "motion").for_each(self.note_motion)
        get_stream(self, "frames").for_each(self.look)

    def note_motion(self, motion: Item) -> None:
        self.idle_since = datetime.fromisoformat(motion["at"])

    def look(self, frame: Item) -> None:
        at = datetime.fromisoformat(frame["at"])
        rows = np.asarray(frame["frame"])[8:16]
        glow = float(rows[:, 4:20].mean() - rows[:, 28:44].mean() / 4)
        lamp_on = glow > 40 if self.lamp_on else glow >= 60
        if lamp_on != self.lamp_on:
            self.lamp_on, self.idle_since = lamp_on, at
            self.switches.add_item({"at": at, "lamp": "on" if lamp_on else "off", "glow": glow})
        if lamp_on and self.idle_since and at - self.idle_since >= timedelta(minutes=10):
            self.reminders.add_item({"at": at, "idle_since": self.idle_since})
            self.idle_since = None
