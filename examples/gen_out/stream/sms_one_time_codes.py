# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Pick out one-time codes and when they expire."""

import json
import re
from datetime import datetime, timedelta
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """Does this text bring me a one-time code to sign in, reset a password, verify something
or approve a payment? Discount codes, door codes, tracking numbers and messages that ask me to
hand a code over do not count. Give the code to type, with any leading zero.
Answer as {"code": a string | null, "valid_minutes": a number | null if it does not say}."""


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
    codes = get_stream_interface("codes")
    while not is_stop.is_set():
        if (text := texts.get()) is None:
            continue
        answer = ask(f"From {text['sender']} at {text['at']}:", text["text"])
        if not answer.get("code"):
            continue
        expires_at = None
        if isinstance(minutes := answer.get("valid_minutes"), int | float):
            expires_at = datetime.fromisoformat(text["at"]) + timedelta(minutes=minutes)
        code = re.sub(r"[\s-]", "", str(answer["code"]))
        codes.put({"id": text["id"], "code": code, "expires_at": expires_at})
