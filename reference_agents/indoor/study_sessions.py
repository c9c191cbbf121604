# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
GAP = timedelta(minutes=2)


class StudySessions(Agent):
    def __init__(self) -> None:
        super().__init__("study_sessions")
        self.sightings: list[datetime] = []
        self.timer: Timer | None = None

    def start(self) -> None:
        self.sessions = create_stream(self, "sessions")
        get_stream(self, "presence").for_each(self.collect)

    def collect(self, sighting: Item) -> None:
        if sighting["room"] != "study":
            return
        self.sightings.append(datetime.fromisoformat(sighting["at"]))
        if self.timer:
            self.timer.cancel()
        # A little longer, so that a sighting after exactly 2 minutes arrives first.
        self.timer = Timer(GAP.total_seconds() + 0.001, self.close)
        self.timer.start()

    def close(self) -> None:
        times, self.sightings = self.sightings, []
        if len(times) >= 4:
            start, end = times[0], times[-1]
            self.sessions.add_item(
                {"start": start, "end": end, "sightings": len(times), "over_at": end + GAP}
            )

    def stop(self) -> None:
        self.close()
