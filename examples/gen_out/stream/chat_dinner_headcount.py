# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Tell the cook how many plates to lay each evening."""

import json
from collections import defaultdict
from datetime import date, datetime, time
from threading import Event
from typing import Any

from chainstream.llm import get_model
from chainstream.stream import get_stream_interface

CUTOFF = time(18)
PROMPT = """This message is from the chat of a shared house, and may be in any language.
Does its author say whether they themselves will be at today's house dinner?
Answer with JSON only: {"dinner": "in" | "out" | "not said", "guests": <number>}
"guests" is how many other people the author brings, not counting the author.

"""


def ask(prompt: str) -> dict[str, Any]:
    """Return the model's JSON answer, or an empty one if it cannot be read."""
    reply = get_model().query(prompt)
    try:
        # Models often wrap the object in a code fence or a sentence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def describe(message: dict[str, Any]) -> str:
    context = f"(In reply to: {message['quoted']})\n" if message["quoted"] else ""
    return f"{context}Message from {message['author']}: {message['text']}"


def plates_for(message: dict[str, Any]) -> int | None:
    """Return the plates that the author asks for, or None if the message does not say."""
    answer = ask(PROMPT + describe(message))
    if answer.get("dinner") == "in":
        guests = str(answer.get("guests"))
        return 1 + (int(guests) if guests.isdecimal() else 0)
    return 0 if answer.get("dinner") == "out" else None


def process_data(is_stop: Event) -> None:
    chat = get_stream_interface("chat")
    dinners = get_stream_interface("dinners")
    days: defaultdict[date, dict[str, int]] = defaultdict(dict)

    def send_settled(now: datetime) -> None:
        # Strictly later, because a message at 18:00 sharp still counts.
        for day in sorted(day for day in days if now > datetime.combine(day, CUTOFF)):
            counts = list(days.pop(day).values())
            dinners.put({"day": str(day), "plates": sum(counts), "declined": counts.count(0)})

    while not is_stop.is_set():
        if (message := chat.get()) is not None:
            at = datetime.fromisoformat(message["at"])
            if at.time() <= CUTOFF and (plates := plates_for(message)) is not None:
                days[at.date()][message["author"]] = plates
        send_settled(datetime.now())
    send_settled(datetime.max)
