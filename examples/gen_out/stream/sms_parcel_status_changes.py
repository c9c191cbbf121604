# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report a parcel only when its status changes."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

STATUSES = ("in_transit", "out_for_delivery", "delivered", "ready_for_pickup", "failed")
QUESTION = """If this is a real courier's text, give the parcel's tracking number and status.
in_transit: dispatched, or anywhere in the courier's network, delays included.
out_for_delivery: with the driver, to reach me today. delivered: at my home or with a neighbour.
ready_for_pickup: waiting in a locker, shop or branch. failed: an attempt to deliver failed.
Answer as {"parcel": "AB1234", "status": "..."}, or {} for scams, advertising, friends and so on."""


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
    changes = get_stream_interface("changes")
    latest: dict[str, str] = {}
    while not is_stop.is_set():
        if (text := texts.get()) is None:
            continue
        answer = ask(f"From: {text['sender']}", text["text"])
        parcel, status = answer.get("parcel"), answer.get("status")
        if parcel and status in STATUSES and status != latest.get(parcel):
            change = {"parcel": parcel, "status": status, "previous": latest.get(parcel)}
            changes.put({"id": text["id"], **change})
            latest[parcel] = status
