# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Say how many pills are left in the day's compartment, if any."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """This is a weekly pill box. Count the pills in the compartment for the day named below.
Go by the labels, because the week may start on Sunday or Monday.
Answer as {"pills": a whole number, 0 if it is empty}."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model(["text", "image"]).query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def process_data(is_stop: Event) -> None:
    photos = get_stream_interface("photos")
    missed = get_stream_interface("missed")
    while not is_stop.is_set():
        if (photo := photos.get()) is None:
            continue
        if pills := ask(f"Day: {photo['weekday']}", photo["photo"]).get("pills"):
            missed.put({"at": photo["at"], "pills": pills})
