# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Remind rude reviewers, and escalate a repeat within 72 hours."""

import json
from datetime import datetime, timedelta
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """Does this review comment insult, mock or belittle another person, even in approving?
Blunt criticism of code, strong words used as praise, apologies and self-criticism are fine.
Answer as {"rude": true | false}."""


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
    comments = get_stream_interface("comments")
    moderation = get_stream_interface("moderation")
    last_breach: dict[str, datetime] = {}
    while not is_stop.is_set():
        if (comment := comments.get()) is None:
            continue
        if ask(comment["text"]).get("rude"):
            reviewer, at = comment["reviewer"], datetime.fromisoformat(comment["at"])
            repeated = at - last_breach.get(reviewer, datetime.min) <= timedelta(hours=72)
            last_breach[reviewer] = at
            moderation.put({"id": comment["id"], "action": "escalate" if repeated else "remind"})
