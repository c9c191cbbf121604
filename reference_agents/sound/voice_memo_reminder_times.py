# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream


class ReminderTimes(Agent):
    def start(self) -> None:
        get_stream(self, "memos").for_each(self.listen, create_stream(self, "reminders"))

    def listen(self, memo: dict[str, Any]) -> dict[str, Any] | None:
        said, days = datetime.fromisoformat(memo["at"]), memo["days_ahead"]
        if memo["weekday"] is not None:
            days = (memo["weekday"] - said.weekday()) % 7 or 7
        if days is None:
            return None
        day = said.date() + timedelta(days=days)
        return {"id": memo["id"], "due": f"{day}T{memo['clock'] or '09:00'}:00"}
