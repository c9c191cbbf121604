# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, time
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class ChatDinnerHeadcount(Agent):
    def __init__(self) -> None:
        super().__init__("chat_dinner_headcount")
        self.dinners: dict[datetime, dict[str, int]] = {}  # each author's plates, by cutoff

    def start(self) -> None:
        self.headcounts = create_stream(self, "dinners")
        get_stream(self, "chat").for_each(self.read)

    def read(self, message: Item) -> None:
        at = datetime.fromisoformat(message["at"])
        cutoff = datetime.combine(at, time(18))
        if message["kind"] != "dinner" or at > cutoff:
            return
        if cutoff not in self.dinners:
            self.dinners[cutoff] = {}
            # A little longer, so that a message at exactly 18:00 arrives first.
            Timer((cutoff - at).total_seconds() + 0.001, self.count, [cutoff]).start()
        self.dinners[cutoff][message["author"]] = message["plates"]

    def count(self, cutoff: datetime) -> None:
        plates = list(self.dinners.pop(cutoff).values())
        self.headcounts.add_item(
            {
                "day": cutoff.date().isoformat(),
                "plates": sum(plates),
                "declined": plates.count(0),
                "cutoff": cutoff,
            }
        )

    def stop(self) -> None:
        for cutoff in list(self.dinners):
            self.count(cutoff)
