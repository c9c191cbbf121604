# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Split Newark's rain into spells of wet hours at most 6 hours apart."""

from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream


class RainSpells(Agent):
    def start(self) -> None:
        self.wet: dict[datetime, float] = {}
        self.spells = create_stream(self, "spells")
        get_stream(self, "reports").for_each(self.track)

    def stop(self) -> None:
        self.close_spell()

    def track(self, report: dict[str, Any]) -> None:
        at = datetime.fromisoformat(report["at"])
        if self.wet and at - max(self.wet) > timedelta(hours=6):
            self.close_spell()
        if report["precip_in"] > 0:
            self.wet[at] = report["precip_in"]

    def close_spell(self) -> None:
        wet, self.wet = self.wet, {}
        if len(wet) > 1:
            self.spells.add_item(
                {
                    "start": min(wet),
                    "end": max(wet),
                    "total_in": sum(wet.values()),
                    "peak_at": max(wet, key=lambda at: wet[at]),
                }
            )
