# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

PATIENCE = timedelta(minutes=45)
GRACE_S = 0.001  # lets an opening or a new wash at exactly the due time come first


class WetLaundry(Agent):
    def start(self) -> None:
        self.started: datetime | None = None
        self.low: list[datetime] = []
        self.handled: list[datetime] = []
        self.reminders = create_stream(self, "reminders")
        get_stream(self, "washer_power").for_each(self.read)
        get_stream(self, "washer_door").for_each(self.open_door)

    def open_door(self, opening: dict[str, Any]) -> None:
        self.handled.append(datetime.fromisoformat(opening["at"]))

    def read(self, reading: dict[str, Any]) -> None:
        at, watts = datetime.fromisoformat(reading["at"]), reading["watts"]
        if watts is None:
            return
        self.low = [*self.low, at] if watts < 5 else []
        if self.started is None and watts > 50:
            self.started = at
            self.handled.append(at)
        elif self.started and len(self.low) == 3:
            left = max(self.low[0] + PATIENCE - at, timedelta())
            Timer(left.total_seconds() + GRACE_S, self.remind, [self.started, self.low[0]]).start()
            self.started = None

    def remind(self, started: datetime, finished: datetime) -> None:
        due = finished + PATIENCE
        if not any(finished <= at <= due for at in self.handled):
            self.reminders.add_item(
                {"started_at": started, "finished_at": finished, "remind_at": due}
            )
