# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import date, datetime, time, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time.min)


class MailNearestDeadlines(Agent):
    def __init__(self) -> None:
        super().__init__("mail_nearest_deadlines")
        self.pending: dict[str, date] = {}
        self.today: date | None = None  # set while a day with mail has yet to be shown

    def start(self) -> None:
        self.deadlines = create_stream(self, "deadlines")
        get_stream(self, "mail").for_each(self.read)

    def read(self, message: Item) -> None:
        if message["kind"] in ("bill", "request") and message["date"]:
            self.pending[message["id"]] = date.fromisoformat(message["date"])
        if not self.today:
            at = datetime.fromisoformat(message["at"])
            self.today = at.date()
            Timer((end_of(self.today) - at).total_seconds(), self.show, [self.today]).start()

    def show(self, day: date) -> None:
        left = {mail: (due - day).days for mail, due in self.pending.items() if due > day}
        for mail in sorted(left, key=left.__getitem__)[:3]:
            self.deadlines.add_item(
                {
                    "day": day.isoformat(),
                    "id": mail,
                    "days_left": left[mail],
                    "ends_at": end_of(day),
                }
            )
        self.today = None

    def stop(self) -> None:
        if self.today:
            self.show(self.today)
