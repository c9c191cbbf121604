# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Let urgent texts ring in a focus period, drop scams and hold the rest."""

import json
from collections.abc import Callable
from datetime import datetime
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model, make_prompt

Item = dict[str, Any]

QUESTION = """What kind of text is this?
scam: it tries to trick me out of money, card details, passwords or codes.
code: a real one-time code for signing in, resetting a password, verifying or approving something.
declined: my bank, FernBank, says that a payment was declined or blocked.
parcel: a courier says that a parcel is with the driver to reach me today, or a delivery failed.
Answer as {"kind": "scam" | "code" | "declined" | "parcel" | "other"}."""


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


class FocusGate(Agent):
    def start(self) -> None:
        self.ring = create_stream(self, "ring")
        self.held = create_stream(self, "held")
        self.periods: list[tuple[datetime, datetime]] = []
        self.waiting: list[Item] = []
        get_stream(self, "focus").for_each(self.add_period)
        get_stream(self, "texts").for_each(self.sort)

    def add_period(self, period: Item) -> None:
        self.periods.append(
            (datetime.fromisoformat(period["start"]), datetime.fromisoformat(period["end"]))
        )

    def sort(self, text: Item) -> None:
        at = datetime.fromisoformat(text["at"])
        end = next((end for start, end in self.periods if start <= at < end), None)
        if end is None:
            return
        kind = ask(f"From: {text['sender']}", text["text"]).get("kind")
        if kind in ("code", "declined", "parcel"):
            self.ring.add_item({"id": text["id"], "reason": kind})
        elif kind != "scam":
            if not self.waiting:
                call_at(end, self.release)
            self.waiting.append({"id": text["id"], "show_at": end})

    def release(self) -> None:
        waiting, self.waiting = self.waiting, []
        self.held.add_item(waiting)
