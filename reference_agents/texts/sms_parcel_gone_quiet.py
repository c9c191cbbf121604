# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
PATIENCE = timedelta(hours=48)


class SmsParcelGoneQuiet(Agent):
    def start(self) -> None:
        self.timers: dict[str, Timer] = {}
        self.chase = create_stream(self, "chase")
        get_stream(self, "texts").for_each(self.read)

    def read(self, message: Item) -> None:
        if message["kind"] != "delivery":
            return
        parcel, status = message["parcel"], message["status"]
        if parcel in self.timers:
            self.timers.pop(parcel).cancel()
        if status not in ("delivered", "ready_for_pickup"):
            overdue_at = datetime.fromisoformat(message["at"]) + PATIENCE
            alert = {"parcel": parcel, "overdue_at": overdue_at, "last_status": status}
            # A second more, because a text at the very moment is still in time.
            self.timers[parcel] = Timer(PATIENCE.total_seconds() + 1, self.chase.add_item, [alert])
            self.timers[parcel].start()
