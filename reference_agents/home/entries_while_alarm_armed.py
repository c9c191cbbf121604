# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

EXIT_DELAY = timedelta(seconds=60)
ENTRY_DELAY = timedelta(seconds=45)
ENTRY_LENGTH_S = 120
GRACE_S = 0.001  # lets the items at the very end of an entry come first


class Entries(Agent):
    def start(self) -> None:
        self.away_since: datetime | None = None
        self.entry: dict[str, Any] | None = None
        self.entries = create_stream(self, "entries")
        get_stream(self, "alarm_panel").for_each(self.set_mode)
        get_stream(self, "doors").for_each(self.begin)
        get_stream(self, "motion").for_each(self.add_room)

    def set_mode(self, setting: dict[str, Any]) -> None:
        at = datetime.fromisoformat(setting["at"])
        self.away_since = at if setting["mode"] == "away" else None
        if self.entry and setting["mode"] == "disarmed":
            self.entry.setdefault("disarmed_after", at - self.entry["at"])

    def begin(self, report: dict[str, Any]) -> None:
        if self.entry or report["state"] != "open" or report["door"] in ("fridge", "freezer"):
            return
        at = datetime.fromisoformat(report["at"])
        if self.away_since and at - self.away_since > EXIT_DELAY:
            self.entry = {"at": at, "door": report["door"], "rooms": set()}
            Timer(ENTRY_LENGTH_S + GRACE_S, self.judge).start()

    def add_room(self, motion: dict[str, Any]) -> None:
        if self.entry:
            self.entry["rooms"].add(motion["room"])

    def judge(self) -> None:
        entry, self.entry = self.entry, None
        if entry and entry["rooms"]:
            after = entry.pop("disarmed_after", None)
            if after is None or after > ENTRY_DELAY:
                verdict = {"rooms": sorted(entry["rooms"]), "disarmed_late": after is not None}
                self.entries.add_item(entry | verdict)

    def stop(self) -> None:
        self.judge()
