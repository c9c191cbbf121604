# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Note when each absent sender is back and who covers for them."""

import json
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model

PROMPT = """Does this mail say that its sender is away from work at the moment (holiday, leave,
illness, a course or a trip)? Someone who is already back does not count. Answer with JSON only:
{"away": true | false,
 "back_on": "<their first day back, not their last day away, YYYY-MM-DD>" | null if not given,
 "stand_in": "<the mail address to write to meanwhile>" | null if not given}

"""


def ask(prompt: str) -> dict[str, Any]:
    """Return the model's JSON answer, or an empty one if it cannot be read."""
    reply = get_model().query(prompt)
    try:
        # Models often wrap the object in a code fence or a sentence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def describe(mail: dict[str, Any]) -> str:
    # The weekday lets the model work out dates such as "next Friday".
    arrived = datetime.fromisoformat(mail["at"])
    return (
        f"Arrived: {arrived:%A %Y-%m-%d %H:%M} (dates are in 2026 and count from this day)\n"
        f"From: {mail['sender']}\nSubject: {mail['subject']}\n\n{mail['body']}"
    )


class WhoIsAway(Agent):
    def start(self) -> None:
        get_stream(self, "mail").for_each(self.read, to_stream=create_stream(self, "absences"))

    def read(self, mail: dict[str, Any]) -> dict[str, Any] | None:
        answer = ask(PROMPT + describe(mail))
        if answer.get("away") is not True:
            return None
        return {"id": mail["id"], **{key: answer.get(key) for key in ("back_on", "stand_in")}}
