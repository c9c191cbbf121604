# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Sum up the money that left and entered the account each day."""

import json
from datetime import date
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """If this text is a real alert from my bank, FernBank, how many euros really moved?
Money received includes transfers, pay, refunds and interest. Do not count declined or blocked
payments, payments still to come or to be approved, balances, or claims by scammers and friends.
Answer as {"spent": a number, "received": a number}, with 0 where nothing moved."""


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
    days = get_stream_interface("days")
    totals: Item = {}
    while not is_stop.is_set():
        text = texts.get()
        today = date.today().isoformat()
        if totals and totals["day"] != today:
            days.put(totals)
            totals = {}
        if text is None:
            continue
        answer = ask(f"From: {text['sender']}", text["text"])
        for direction in ("spent", "received"):
            if isinstance(euros := answer.get(direction), int | float) and euros:
                totals = totals or {"day": today, "spent": 0, "received": 0}
                totals[direction] += abs(euros)
    if totals:
        days.put(totals)
