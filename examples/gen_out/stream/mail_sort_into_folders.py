# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""File each mail in one folder."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model
from chainstream.stream import get_stream_interface

PROMPT = """File this mail in one folder.
bill: I owe money and am asked to pay it.
receipt: confirms a payment or refund that has been made, unless it belongs in travel.
travel: a ticket, confirmation or update for a plane, train, bus or ferry journey I have booked.
invitation: proposes that I attend a meeting, call or meal at a given time.
request: a person asks me to do something other than pay or attend.
away: says that the sender is away from work at the moment.
marketing: advertising and newsletters, whatever they are dressed up as.
other: anything else, such as news from people I know that asks nothing of me.
Answer with JSON only: {"folder": "<folder>"}

"""


def ask(prompt: str) -> dict[str, Any]:
    """Return the model's JSON answer, or an empty one if it cannot be read."""
    reply = get_model().query(prompt)
    try:
        # Models often wrap the object in a code fence or a sentence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def process_data(is_stop: Event) -> None:
    inbox = get_stream_interface("mail")
    filed = get_stream_interface("filed")
    while not is_stop.is_set():
        if (mail := inbox.get()) is None:
            continue
        text = f"From: {mail['sender']}\nSubject: {mail['subject']}\n\n{mail['body']}"
        filed.put({"id": mail["id"], "folder": ask(PROMPT + text).get("folder", "other")})
