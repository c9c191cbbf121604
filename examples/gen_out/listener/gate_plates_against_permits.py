# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Check each car's number plate against the permits."""

import json
import re
from datetime import date, datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model, make_prompt

Item = dict[str, Any]

QUESTION = """Read this car's number plate, not its stickers or badges.
Answer as {"plate": "AB123CD"}."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model(["text", "image"]).query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


class Gate(Agent):
    def start(self) -> None:
        self.checks = create_stream(self, "checks")
        self.last_days: dict[str, date] = {}
        get_stream(self, "permits").for_each(self.add_permit)
        get_stream(self, "frames").for_each(self.check)

    def add_permit(self, permit: Item) -> None:
        self.last_days[permit["plate"]] = date.fromisoformat(permit["last_day"])

    def check(self, frame: Item) -> None:
        plate = re.sub("[^A-Z0-9]", "", str(ask(frame["frame"]).get("plate") or "").upper())
        permit = "unknown"
        if last_day := self.last_days.get(plate):
            day = datetime.fromisoformat(frame["at"]).date()
            permit = "valid" if day <= last_day else "expired"
        self.checks.add_item({"at": frame["at"], "plate": plate, "permit": permit})
