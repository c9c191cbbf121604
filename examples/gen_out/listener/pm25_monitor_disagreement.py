# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report days on which the continuous monitor is over 10% off the filter."""

from typing import Any

from chainstream import Agent, create_stream, get_stream

TOLERANCE_PERCENT = 10


class MonitorDisagreement(Agent):
    def start(self) -> None:
        self.monitor: dict[str, Any] | None = None
        disagreements = create_stream(self, "disagreements")
        # The monitor comes first in a tie, so its value is in when the filter's arrives.
        get_stream(self, "continuous").for_each(self.remember)
        get_stream(self, "filter").for_each(self.compare, to_stream=disagreements)

    def remember(self, value: dict[str, Any]) -> None:
        self.monitor = value

    def compare(self, trusted: dict[str, Any]) -> dict[str, Any] | None:
        if self.monitor is None or self.monitor["day"] != trusted["day"]:
            return None
        error = 100 * (self.monitor["pm25"] - trusted["pm25"]) / trusted["pm25"]
        # Rounded, so that float noise cannot push exactly 10% over the line.
        if round(abs(error), 9) <= TOLERANCE_PERCENT:
            return None
        return {"day": trusted["day"], "error_percent": error}
