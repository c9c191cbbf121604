# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Nudge me when I have owed someone a call for three hours."""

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
QUESTION = """What does this voicemail want of me?
call: it asks me, in whatever words, to phone the caller. withdraw: I need not call after all.
other: anything else, as when they will ring again, want a text, or tell me to call someone else.
Answer as {"wish": "call" | "withdraw" | "other"}."""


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


class CallsOwed(Agent):
    def start(self) -> None:
        self.nudges = create_stream(self, "nudges")
        self.waits: dict[str, Timer] = {}
        get_stream(self, "voicemail").for_each(self.listen)
        get_stream(self, "calls").for_each(self.note_call)

    def listen(self, message: Item) -> None:
        number, wish = message["number"], ask(message["clip"]).get("wish")
        if wish == "withdraw":
            self.end_wait(number)
        elif wish == "call" and number not in self.waits:
            due = datetime.fromisoformat(message["at"]) + timedelta(hours=3)
            self.waits[number] = call_at(due + GRACE, self.nudge, message["id"], number, due)

    def note_call(self, call: Item) -> None:
        if call["answered"]:
            self.end_wait(call["number"])

    def end_wait(self, number: str) -> None:
        if timer := self.waits.pop(number, None):
            timer.cancel()

    def nudge(self, voicemail_id: str, number: str, due: datetime) -> None:
        del self.waits[number]
        self.nudges.add_item({"id": voicemail_id, "number": number, "due": due})
