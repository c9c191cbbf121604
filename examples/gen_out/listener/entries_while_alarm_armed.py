# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report entries into the house while the alarm is set to away."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]

# Timers win ties, so wait a little for inputs that come exactly at the deadline.
GRACE = timedelta(seconds=0.5)


@dataclass
class Entry:
    at: datetime
    door: str
    rooms: set[str] = field(default_factory=set)
    disarmed_at: datetime | None = None


def call_at(moment: datetime, action: Callable[..., None], *args: Any) -> Timer:
    """Start a timer that calls the action at the given moment, or now if that has passed."""
    timer = Timer(max(0, (moment - datetime.now()).total_seconds()), action, args)
    timer.start()
    return timer


class Entries(Agent):
    def start(self) -> None:
        self.entries = create_stream(self, "entries")
        self.away_since: datetime | None = None
        self.entry: Entry | None = None
        get_stream(self, "alarm_panel").for_each(self.set_mode)
        get_stream(self, "doors").for_each(self.check_door)
        get_stream(self, "motion").for_each(self.note_motion)

    def set_mode(self, setting: Item) -> None:
        at = datetime.fromisoformat(setting["at"])
        self.away_since = at if setting["mode"] == "away" else None
        if self.entry and setting["mode"] == "disarmed":
            self.entry.disarmed_at = self.entry.disarmed_at or at

    def check_door(self, report: Item) -> None:
        if report["state"] != "open" or report["door"] not in ("front", "back", "garage"):
            return
        at = datetime.fromisoformat(report["at"])
        if not self.entry and self.away_since and at - self.away_since > timedelta(seconds=60):
            self.entry = Entry(at, report["door"])
            call_at(at + timedelta(minutes=2) + GRACE, self.judge)

    def note_motion(self, motion: Item) -> None:
        if self.entry:
            self.entry.rooms.add(motion["room"])

    def judge(self) -> None:
        entry, self.entry = self.entry, None
        if entry is None or not entry.rooms:
            return
        if entry.disarmed_at and entry.disarmed_at - entry.at <= timedelta(seconds=45):
            return
        findings = {"rooms": sorted(entry.rooms), "disarmed_late": entry.disarmed_at is not None}
        self.entries.add_item({"at": entry.at, "door": entry.door, **findings})

    def stop(self) -> None:
        self.judge()
