# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Show the three nearest deadlines at the end of each day with mail."""

import json
from datetime import date, datetime
from threading import Event
from typing import Any

from chainstream.llm import get_model
from chainstream.stream import get_stream_interface

PROMPT = """Does this mail set me a deadline? Only two things do: a bill that I am asked to pay,
and a person asking me to do something by a certain day. Invitations, journeys, offers,
receipts, away messages and withdrawn requests set none.
Answer with JSON only: {"deadline": "<YYYY-MM-DD>" | null}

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


def deadline_of(mail: dict[str, Any]) -> date | None:
    answer = ask(PROMPT + describe(mail))
    try:
        return date.fromisoformat(str(answer.get("deadline")))
    except ValueError:
        return None


def process_data(is_stop: Event) -> None:
    inbox = get_stream_interface("mail")
    shown = get_stream_interface("deadlines")
    deadlines: dict[str, date] = {}
    open_day: date | None = None

    def show(day: date) -> None:
        left = {key: (due - day).days for key, due in deadlines.items() if due > day}
        # The sort is stable, so the mail that came first wins a tie.
        for key in sorted(left, key=left.__getitem__)[:3]:
            shown.put({"day": day.isoformat(), "id": key, "days_left": left[key]})

    while not is_stop.is_set():
        mail = inbox.get()
        now = datetime.now() if mail is None else datetime.fromisoformat(mail["at"])
        if open_day is not None and now.date() > open_day:
            show(open_day)
            open_day = None
        if mail is not None:
            open_day = now.date()
            if (deadline := deadline_of(mail)) is not None:
                deadlines[mail["id"]] = deadline
    if open_day is not None:
        show(open_day)
