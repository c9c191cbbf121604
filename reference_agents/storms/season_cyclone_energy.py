# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
COUNTED = {"tropical storm", "subtropical storm", "hurricane"}


class SeasonCycloneEnergy(Agent):
    def start(self) -> None:
        self.latest: dict[str, str] = {}
        self.totals: dict[str, float] = defaultdict(float)
        get_stream(self, "fixes").for_each(self.add, create_stream(self, "energy"))

    def add(self, fix: Item) -> Item | None:
        storm, at = fix["storm"], fix["at"]
        is_repeat = self.latest.get(storm) == at
        self.latest[storm] = at
        if is_repeat or datetime.fromisoformat(at).hour % 6 or fix["status"] not in COUNTED:
            return None
        _, season = storm.split()
        for name in (storm, season):
            self.totals[name] += fix["wind_kn"] ** 2 / 10_000
        return {
            "storm": storm,
            "at": at,
            "storm_ace": self.totals[storm],
            "season_ace": self.totals[season],
        }
