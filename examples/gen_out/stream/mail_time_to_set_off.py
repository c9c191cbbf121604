# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Say where each booked journey goes and when to leave home for it."""

import json
from datetime import datetime, timedelta
from threading import Event
from typing import Any

from chainstream.llm import get_model
from chainstream.stream import get_stream_interface

MINUTES_AHEAD = {"plane": 180, "ferry": 90, "train": 40, "bus": 25}
PROMPT = """Is this mail a ticket, confirmation or update for a journey that I have booked?
Offers, taxi receipts and other people's journeys do not count. Answer with JSON only:
{"vehicle": "plane" | "ferry" | "train" | "bus" | null if it is no such mail,
 "destination": "<only the town or city where the journey ends, as the mail spells it>",
 "departure": "<YYYY-MM-DDTHH:MM>"}
Give the departure itself (the new one if it has changed), never boarding or arrival.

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


def process_data(is_stop: Event) -> None:
    inbox = get_stream_interface("mail")
    journeys = get_stream_interface("journeys")
    while not is_stop.is_set():
        if (mail := inbox.get()) is None:
            continue
        answer = ask(PROMPT + describe(mail))
        try:
            ahead = timedelta(minutes=MINUTES_AHEAD[answer["vehicle"]])
            leave_at = datetime.fromisoformat(answer["departure"]) - ahead
        except (KeyError, TypeError, ValueError):
            continue  # no journey, or none with a usable time
        destination = answer.get("destination")
        journeys.put({"id": mail["id"], "destination": destination, "leave_at": leave_at})
