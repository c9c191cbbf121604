# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Put each request in the mail on the work list or the other list."""

import json
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model

PROMPT = """In this mail, does a person ask me to do something for them, other than pay a bill or
attend a meeting, call or meal? Advertising, away messages and withdrawn requests do not count.
Answer with JSON only:
{"request": true | false, "due": "<the day by which I must do it, YYYY-MM-DD>" | null}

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


class RequestsByCircle(Agent):
    def start(self) -> None:
        self.contacts: dict[str, dict[str, Any]] = {}
        self.work_list = create_stream(self, "work_list")
        self.other_list = create_stream(self, "other_list")
        get_stream(self, "contacts").for_each(self.note_contact)
        get_stream(self, "mail").for_each(self.sort)

    def note_contact(self, contact: dict[str, Any]) -> None:
        self.contacts[contact["address"].casefold()] = contact

    def sort(self, mail: dict[str, Any]) -> None:
        answer = ask(PROMPT + describe(mail))
        if answer.get("request") is not True:
            return
        contact = self.contacts.get(mail["sender"].casefold(), {})
        to_dos = self.work_list if contact.get("circle") == "work" else self.other_list
        to_dos.add_item({"id": mail["id"], "name": contact.get("name"), "due": answer.get("due")})
