# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import Counter
from datetime import date, datetime, time, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class BusiestSeismicNetworks(Agent):
    def start(self) -> None:
        self.day = date.min
        self.counts: Counter[str] = Counter()
        self.busiest = create_stream(self, "busiest")
        get_stream(self, "events").for_each(self.count)

    def count(self, event: Item) -> None:
        day = datetime.fromisoformat(event["at"]).date()
        if day != self.day:
            self.close_day()
        self.day = day
        self.counts[event["network"]] += 1

    def close_day(self) -> None:
        counts, self.counts = self.counts, Counter()
        for network in sorted(counts, key=lambda code: (-counts[code], code))[:5]:
            self.busiest.add_item(
                {
                    "date": self.day.isoformat(),
                    "network": network,
                    "events": counts[network],
                    "day_end": datetime.combine(self.day + timedelta(days=1), time.min),
                }
            )

    def stop(self) -> None:
        self.close_day()
