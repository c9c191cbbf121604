# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Pick the message that matters most from each conversation in the house chat."""

import json
from datetime import datetime, timedelta
from threading import Event
from typing import Any

from chainstream.llm import get_model
from chainstream.stream import get_stream_interface

SILENCE = timedelta(hours=4)
MATTERS = ("fault", "need", "expense")  # most important first
PROMPT = """Classify this message from the chat of a shared house. It may be in any language.
fault: something in our own house is broken or infested now (not fixed, not in another building).
need: a household supply has run out or must be bought.
expense: one of us has paid a stated sum for the house.
none: anything else.
Judge the message itself, not what it replies to.
Answer with JSON only: {"matter": "fault" | "need" | "expense" | "none"}

"""


def ask(prompt: str) -> dict[str, Any]:
    """Return the model's JSON answer, or an empty one if it cannot be read."""
    reply = get_model().query(prompt)
    try:
        # Models often wrap the object in a code fence or a sentence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def describe(message: dict[str, Any]) -> str:
    context = f"(In reply to: {message['quoted']})\n" if message["quoted"] else ""
    return f"{context}Message from {message['author']}: {message['text']}"


def process_data(is_stop: Event) -> None:
    chat = get_stream_interface("chat")
    digest = get_stream_interface("digest")
    conversation: list[dict[str, Any]] = []

    def close() -> None:
        candidates = [message for message in conversation if message["matter"] in MATTERS]
        if candidates:
            pick = min(candidates, key=lambda message: MATTERS.index(message["matter"]))
            started_at = conversation[0]["at"]
            digest.put({"started_at": started_at, "id": pick["id"], "matter": pick["matter"]})
        conversation.clear()

    while not is_stop.is_set():
        message = chat.get()
        now = datetime.now() if message is None else datetime.fromisoformat(message["at"])
        if conversation and now - datetime.fromisoformat(conversation[-1]["at"]) > SILENCE:
            close()
        if message is not None:
            matter = ask(PROMPT + describe(message)).get("matter")
            conversation.append({**message, "matter": matter})
    close()
