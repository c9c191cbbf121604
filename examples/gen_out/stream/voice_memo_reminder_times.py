# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Work out when each reminder asked for in a voice memo is due."""

import json
from datetime import datetime, timedelta
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """Does this voice memo ask, in whatever words, for a reminder? If so, when is it due?
Merely mentioning a day or a reminder, or saying that none is needed, does not count.
A day of the week means the next such day after today, never today. With no time of day, use 09:00.
If I correct myself, go by the correction. Answer as {"due": "YYYY-MM-DDTHH:MM" | null}."""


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
    memos = get_stream_interface("memos")
    reminders = get_stream_interface("reminders")
    while not is_stop.is_set():
        if (memo := memos.get()) is None:
            continue
        at = datetime.fromisoformat(memo["at"])
        # Models are poor at calendar sums, so spell out the days ahead.
        ahead = ", ".join(f"{at + timedelta(days=days):%A %Y-%m-%d}" for days in range(1, 15))
        answer = ask(f"It is {at:%A %Y-%m-%d %H:%M}. The next days are {ahead}.", memo["clip"])
        if answer.get("due"):
            reminders.put({"id": memo["id"], "due": answer["due"]})
