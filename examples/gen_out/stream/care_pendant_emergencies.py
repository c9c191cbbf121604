# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Raise an alert when a pendant recording tells of an emergency."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """An elderly woman said this to her care pendant. Is an emergency happening now?
fall: she has fallen or collapsed and is still down. illness: sudden, serious symptoms.
fire: flames, or smoke filling a room. intruder: someone breaking in, or in the house uninvited.
Small talk, figures of speech, near misses, everyday requests, the past and television are none.
Answer as {"emergency": "fall" | "illness" | "fire" | "intruder" | null}."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model(["text", "audio"]).query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def process_data(is_stop: Event) -> None:
    recordings = get_stream_interface("recordings")
    alerts = get_stream_interface("alerts")
    while not is_stop.is_set():
        if (recording := recordings.get()) is None:
            continue
        emergency = ask(recording["clip"]).get("emergency")
        if emergency in ("fall", "illness", "fire", "intruder"):
            alerts.put({"id": recording["id"], "emergency": emergency})
