# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Run the kitchen timers that we ask for aloud."""

import json
from collections.abc import Callable
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model, make_prompt

Item = dict[str, Any]

NAMES = ("chicken", "rice", "eggs", "tea", "oven", "laundry")
QUESTION = """What does this request do to our timers: chicken, rice, eggs, tea, oven and laundry?
set: sets or restarts one. extend: asks for more time (add, more, another, extra, extend).
cancel: cancels one. If people correct themselves, go by the correction.
Answer as {"action": "set" | "extend" | "cancel", "timer": "...", "minutes": a number | null},
or {} for questions, remarks, requests not to cancel and talk of other things."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model(["text", "audio"]).query(prompt)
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


class KitchenTimers(Agent):
    def start(self) -> None:
        self.rings = create_stream(self, "rings")
        self.due: dict[str, datetime] = {}
        get_stream(self, "requests").for_each(self.obey)

    def obey(self, request: Item) -> None:
        answer = ask(request["clip"])
        action, name, minutes = answer.get("action"), answer.get("timer"), answer.get("minutes")
        if name not in NAMES:
            return
        if action == "cancel":
            self.due.pop(name, None)
        elif action in ("set", "extend") and isinstance(minutes, int | float):
            base = datetime.fromisoformat(request["at"]) if action == "set" else self.due.get(name)
            if base:
                self.due[name] = base + timedelta(minutes=minutes)
                call_at(self.due[name], self.ring, name, self.due[name])

    def ring(self, name: str, at: datetime) -> None:
        if self.due.get(name) == at:  # otherwise it has been moved or cancelled since
            del self.due[name]
            self.rings.add_item({"timer": name, "at": at})
