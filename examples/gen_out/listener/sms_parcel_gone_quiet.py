# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Tell me when a parcel on its way has had no news for 48 hours."""

import json
from collections.abc import Callable
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model, make_prompt

Item = dict[str, Any]

# Timers win ties, so wait a little for inputs that come exactly at the deadline.
GRACE = timedelta(seconds=0.5)
ON_ITS_WAY = ("in_transit", "out_for_delivery", "failed")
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


def call_at(moment: datetime, action: Callable[..., None], *args: Any) -> Timer:
    """Start a timer that calls the action at the given moment, or now if that has passed."""
    timer = Timer(max(0, (moment - datetime.now()).total_seconds()), action, args)
    timer.start()
    return timer


class ParcelWatch(Agent):
    def start(self) -> None:
        self.chase = create_stream(self, "chase")
        self.waits: dict[str, Timer] = {}
        get_stream(self, "texts").for_each(self.read)

    def read(self, text: Item) -> None:
        answer = ask(f"From: {text['sender']}", text["text"])
        parcel, status = answer.get("parcel"), answer.get("status")
        if not parcel or not status:
            return
        if timer := self.waits.pop(parcel, None):
            timer.cancel()
        if status in ON_ITS_WAY:
            due = datetime.fromisoformat(text["at"]) + timedelta(hours=48)
            alert = {"parcel": parcel, "overdue_at": due, "last_status": status}
            self.waits[parcel] = call_at(due + GRACE, self.chase.add_item, alert)
