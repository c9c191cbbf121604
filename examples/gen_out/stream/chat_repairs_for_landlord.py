# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Pass on each fault in the house, with the trade needed and the room."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model
from chainstream.stream import get_stream_interface

TRADES = ("plumber", "electrician", "locksmith", "glazier", "pest_control")
PROMPT = """This message is from the chat of a shared house, and may be in any language.
Does it report a fault in our house that the landlord must send someone for?
Things that work again, work already paid for, supplies that have run out and faults in other
buildings do not count. Judge the message itself, not what it replies to.
Trades: plumber (taps, pipes, drains, toilets), electrician (sockets, switches, wiring),
locksmith (locks), glazier (window glass), pest_control (rodents, insects).
Rooms: kitchen, bathroom, bedroom, living_room, hall.
Answer with JSON only: {"trade": <trade, or null if there is no such fault>, "room": <room>}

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


def process_data(is_stop: Event) -> None:
    chat = get_stream_interface("chat")
    repairs = get_stream_interface("repairs")
    while not is_stop.is_set():
        if (message := chat.get()) is None:
            continue
        answer = ask(PROMPT + describe(message))
        if answer.get("trade") in TRADES:
            repairs.put({"id": message["id"], "trade": answer["trade"], "room": answer.get("room")})
