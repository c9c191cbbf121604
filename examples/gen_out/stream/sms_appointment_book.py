# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Keep one appointment for each sender, from their texts."""

import json
from datetime import datetime
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """I am Nora Vale, and my cat's appointments count as mine. What does this text do?
booked: a business or public office confirms, moves or reminds me of an appointment of mine.
cancelled: it calls my appointment off. none: anything else, such as offers of free slots,
deliveries, public works, scams and other people's appointments. The year is 2026.
Answer as {"kind": "booked" | "cancelled" | "none", "start": "YYYY-MM-DDTHH:MM" | null}.
If the appointment is moved, give its new start."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model("text").query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def process_data(is_stop: Event) -> None:
    texts = get_stream_interface("texts")
    edits = get_stream_interface("edits")
    book: dict[str, datetime] = {}
    while not is_stop.is_set():
        if (text := texts.get()) is None:
            continue
        sender, at = text["sender"], datetime.fromisoformat(text["at"])
        held = book.get(sender)
        context = f"Received {at:%A %Y-%m-%d %H:%M} from {sender}. In my book: {held or 'nothing'}."
        answer = ask(context, text["text"])
        if answer.get("kind") == "cancelled" and held:
            edits.put({"id": text["id"], "action": "remove", "starts_at": book.pop(sender)})
        elif answer.get("kind") == "booked":
            try:
                start = datetime.fromisoformat(answer["start"]).replace(tzinfo=None)
            except (KeyError, TypeError, ValueError):
                continue  # nothing can be booked without a readable time
            if start != held:
                book[sender] = start
                action = "move" if held else "add"
                edits.put({"id": text["id"], "action": action, "starts_at": start})
