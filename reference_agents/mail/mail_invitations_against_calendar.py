# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class MailInvitationsAgainstCalendar(Agent):
    def __init__(self) -> None:
        super().__init__("mail_invitations_against_calendar")
        self.calendar: list[Item] = []

    def start(self) -> None:
        self.accepted = create_stream(self, "accepted")
        self.declined = create_stream(self, "declined")
        get_stream(self, "calendar").for_each(self.calendar.append)
        get_stream(self, "mail").for_each(self.read)

    def read(self, message: Item) -> None:
        if message["kind"] != "invitation":
            return
        start, end = message["start"], message["end"]
        clashes = [
            entry for entry in self.calendar if entry["start"] < end and start < entry["end"]
        ]
        if clashes:
            entry = min(clashes, key=lambda clash: clash["start"])
            since = datetime.fromisoformat(max(start, entry["start"]))
            until = datetime.fromisoformat(min(end, entry["end"]))
            minutes = (until - since) / timedelta(minutes=1)
            self.declined.add_item(
                {"id": message["id"], "clashes_with": entry["title"], "overlap_minutes": minutes}
            )
        else:
            self.accepted.add_item({"id": message["id"], "start": start, "end": end})
