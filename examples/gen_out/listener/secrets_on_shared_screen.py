# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Warn me when a secret shows on my shared screen."""

import json
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model, make_prompt

Item = dict[str, Any]

QUESTION = """Does this screenshot show a readable password, an API key or access token, or a full
payment card number? Test values count. Masked values, placeholders, talk of secrets, parcel numbers
and commit ids do not. Answer as {"secret": "password" | "api_key" | "card_number" | null}."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model(["text", "image"]).query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


class SecretWatch(Agent):
    def start(self) -> None:
        self.warnings = create_stream(self, "warnings")
        self.meeting: str | None = None
        self.previous: str | None = None
        get_stream(self, "sharing").for_each(self.share)
        get_stream(self, "screenshots").for_each(self.check)

    def share(self, change: Item) -> None:
        self.meeting, self.previous = change["meeting"], None

    def check(self, screenshot: Item) -> None:
        if self.meeting is None:
            return
        secret = ask(screenshot["screenshot"]).get("secret")
        if secret in ("password", "api_key", "card_number") and secret != self.previous:
            warning = {"at": screenshot["at"], "secret": secret, "meeting": self.meeting}
            self.warnings.add_item(warning)
        self.previous = secret
