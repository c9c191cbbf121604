# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import UTC, datetime
from functools import partial
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]

OVERDUE_HOURS = {"continuous": 36, "filter": 84}


class Pm25OverdueReminders(Agent):
    def __init__(self) -> None:
        super().__init__("pm25_overdue_reminders")
        self.timers: dict[str, Timer] = {}

    def start(self) -> None:
        self.reminders = create_stream(self, "reminders")
        for instrument in OVERDUE_HOURS:
            get_stream(self, instrument).for_each(partial(self.rearm, instrument))

    def rearm(self, instrument: str, _value: Item) -> None:
        if timer := self.timers.get(instrument):
            timer.cancel()
        self.remind_in(OVERDUE_HOURS[instrument], instrument, 1)

    def remind_in(self, hours: int, instrument: str, number: int) -> None:
        self.timers[instrument] = Timer(hours * 3600, self.remind, [instrument, number])
        self.timers[instrument].start()

    def remind(self, instrument: str, number: int) -> None:
        self.reminders.add_item(
            {"instrument": instrument, "at": datetime.now(UTC), "number": number}
        )
        self.remind_in(48, instrument, number + 1)
