# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Find the episodes in which a storm's wind rises by 30 knots or more in 24 hours."""

from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

TROPICAL = {"tropical depression", "tropical storm", "hurricane"}
DAY = timedelta(hours=24)


class RapidIntensification(Agent):
    def start(self) -> None:
        self.fixes: dict[tuple[str, datetime], dict[str, Any]] = {}
        self.ongoing: dict[str, dict[str, Any]] = {}
        self.episodes = create_stream(self, "episodes")
        get_stream(self, "fixes").for_each(self.track)

    def stop(self) -> None:
        self.episodes.add_item(list(self.ongoing.values()))

    def track(self, fix: dict[str, Any]) -> None:
        storm, at = fix["storm"], datetime.fromisoformat(fix["at"])
        if at.hour % 6 or (storm, at) in self.fixes:
            return
        self.fixes[storm, at] = fix
        before = self.fixes.get((storm, at - DAY))
        if before is None or not {before["status"], fix["status"]} <= TROPICAL:
            return
        if (rise := fix["wind_kn"] - before["wind_kn"]) < 30:
            return
        if storm in self.ongoing and self.ongoing[storm]["end"] < at - DAY:
            self.episodes.add_item(self.ongoing.pop(storm))
        episode = self.ongoing.setdefault(
            storm, {"storm": storm, "start": at - DAY, "best_day_kn": rise}
        )
        first = self.fixes[storm, episode["start"]]
        episode.update(
            end=at,
            wind_rise_kn=fix["wind_kn"] - first["wind_kn"],
            pressure_fall_hpa=first["pressure_hpa"] - fix["pressure_hpa"],
            best_day_kn=max(rise, episode["best_day_kn"]),
        )
