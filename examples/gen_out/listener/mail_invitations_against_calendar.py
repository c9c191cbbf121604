# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Accept or decline each invitation in the mail by checking the calendar."""

import json
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model

PROMPT = """Does this mail propose that I attend a meeting, call or meal at a given time?
Accounts of past meetings, cancellations, advertising and travel bookings do not count.
Answer with JSON only, giving the proposed slot in UTC:
{"invitation": true | false, "start": "<YYYY-MM-DDTHH:MM>", "end": "<YYYY-MM-DDTHH:MM>"}

"""


def ask(prompt: str) -> dict[str, Any]:
    """Return the model's JSON answer, or an empty one if it cannot be read."""
    reply = get_model().query(prompt)
    try:
        # Models often wrap the object in a code fence or a sentence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def describe(mail: dict[str, Any]) -> str:
    # The weekday lets the model work out dates such as "next Friday".
    arrived = datetime.fromisoformat(mail["at"])
    return (
        f"Arrived: {arrived:%A %Y-%m-%d %H:%M} (dates are in 2026 and count from this day)\n"
        f"From: {mail['sender']}\nSubject: {mail['subject']}\n\n{mail['body']}"
    )


def slot(entry: dict[str, Any]) -> tuple[datetime, datetime]:
    # Every time is UTC, whether or not the model adds an offset.
    start = datetime.fromisoformat(entry["start"]).replace(tzinfo=None)
    return start, datetime.fromisoformat(entry["end"]).replace(tzinfo=None)


class InvitationsAgainstCalendar(Agent):
    def start(self) -> None:
        self.calendar: list[dict[str, Any]] = []
        self.accepted = create_stream(self, "accepted")
        self.declined = create_stream(self, "declined")
        get_stream(self, "calendar").for_each(self.calendar.append)
        get_stream(self, "mail").for_each(self.decide)

    def decide(self, mail: dict[str, Any]) -> None:
        answer = ask(PROMPT + describe(mail))
        if answer.get("invitation") is not True:
            return
        try:
            start, end = slot(answer)
        except (KeyError, TypeError, ValueError):
            return  # without a slot there is nothing to check
        for entry in sorted(self.calendar, key=lambda entry: entry["start"]):
            busy_from, busy_until = slot(entry)
            minutes = (min(end, busy_until) - max(start, busy_from)) / timedelta(minutes=1)
            if minutes > 0:
                self.declined.add_item(
                    {"id": mail["id"], "clashes_with": entry["title"], "overlap_minutes": minutes}
                )
                return
        self.accepted.add_item({"id": mail["id"], "start": start, "end": end})
