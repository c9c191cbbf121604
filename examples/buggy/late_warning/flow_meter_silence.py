"""Ends as `mismatch`: with no timer, it reports a dead meter only once the meter is back."""

from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream


class FlowMeterSilence(Agent):
    def start(self) -> None:
        self.warnings = create_stream(self, "warnings")
        self.pending: dict[str, Any] | None = None
        get_stream(self, "readings").for_each(self.on_reading)

    def on_reading(self, reading: dict[str, Any]) -> None:
        now = datetime.fromisoformat(reading["at"])
        if self.pending and self.pending["at"] <= now:
            self.warnings.add_item(self.pending)
        self.pending = {"at": now + timedelta(minutes=90), "last_flow": reading["flow"]}

    def stop(self) -> None:
        self.warnings.add_item(self.pending)
