# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Nudge the house about questions that get no answer within two hours."""

import json
from datetime import datetime, timedelta
from threading import Event
from typing import Any

from chainstream.llm import get_model
from chainstream.stream import get_stream_interface

WAIT = timedelta(hours=2)
QUESTION_PROMPT = """This message is from the chat of a shared house, and may be in any language.
Does its author really want a piece of information, with or without a question mark?
Rhetorical questions and calls to buy something do not count.
Answer with JSON only: {"question": true | false}

Message: """
ANSWER_PROMPT = """Here are a question from a chat and a reply to it, in any language.
Does the reply really give the information asked for?
Not knowing, promising to find out, joking and sympathising do not count.
Answer with JSON only: {"answered": true | false}

"""


def ask(prompt: str) -> dict[str, Any]:
    """Return the model's JSON answer, or an empty one if it cannot be read."""
    reply = get_model().query(prompt)
    try:
        # Models often wrap the object in a code fence or a sentence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def process_data(is_stop: Event) -> None:
    chat = get_stream_interface("chat")
    nudges = get_stream_interface("nudges")
    waiting: dict[str, dict[str, Any]] = {}  # the nudge for each open question, oldest first
    while not is_stop.is_set():
        message = chat.get()
        now = datetime.now() if message is None else datetime.fromisoformat(message["at"])
        # Strictly later, because an answer at exactly two hours is in time.
        for overdue in [key for key, nudge in waiting.items() if now > nudge["nudge_at"]]:
            nudges.put(waiting.pop(overdue))
        if message is None:
            continue
        question = message["reply_to"]
        if question is None:
            if ask(QUESTION_PROMPT + message["text"]).get("question") is True:
                waiting[message["id"]] = {"id": message["id"], "nudge_at": now + WAIT, "replies": 0}
        elif question in waiting:
            waiting[question]["replies"] += 1
            exchange = f"Question: {message['quoted']}\nReply: {message['text']}"
            if ask(ANSWER_PROMPT + exchange).get("answered") is True:
                del waiting[question]
