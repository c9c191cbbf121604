# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Send a reminder to rest for each heart rate above 75."""

from typing import Any

from chainstream import Agent, create_stream, get_stream

RESTING_BPM = 75


class RestReminder(Agent):
    def start(self) -> None:
        reminders = create_stream(self, "remind_rest")
        get_stream(self, "all_health").for_each(self.remind, to_stream=reminders)

    def remind(self, reading: dict[str, Any]) -> dict[str, str] | None:
        if (rate := reading["HeartRate"]) <= RESTING_BPM:
            return None
        return {"reminder": f"Heart rate is {rate}! Remember to rest yourself!"}
