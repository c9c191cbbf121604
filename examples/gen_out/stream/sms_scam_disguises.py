# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Warn of each scam text, and say what it poses as."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """Does this text try to trick me out of money, card details, passwords or codes?
Real alerts and codes (my bank is FernBank), ordinary advertising and talk about a scam do not.
A scam poses as one of: bank, courier (any parcel service), government (tax office, police,
a ministry), family (a relative in need), prize (a win or reward), employer (a job offer).
Answer as {"poses_as": one of those six words | null if it is no scam}."""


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
    warnings = get_stream_interface("warnings")
    while not is_stop.is_set():
        if (text := texts.get()) is None:
            continue
        disguise = ask(f"From: {text['sender']}", text["text"]).get("poses_as")
        if disguise in ("bank", "courier", "government", "family", "prize", "employer"):
            warnings.put({"id": text["id"], "poses_as": disguise})
