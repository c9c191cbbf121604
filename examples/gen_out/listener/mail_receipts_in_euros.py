# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Keep a diary in euros of the payments and refunds that mails confirm."""

import json
from collections import defaultdict
from datetime import date, datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model

SIGNS = {"payment": 1, "refund": -1}
PROMPT = """Does this mail confirm a payment that I have made (donations too), or a refund that I
have been given? Bills that I have yet to pay do not count, even if they mention an earlier
payment. Nor do offers, or travel bookings that name no price. Answer with JSON only:
{"kind": "payment" | "refund" | "none",
 "amount": <number: the sum that really changed hands, tips and shipping included>,
 "currency": "EUR" | "USD" | "GBP" | "CHF"}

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


class ReceiptsInEuros(Agent):
    def start(self) -> None:
        self.rates: dict[str, float] = {}
        self.totals: defaultdict[date, float] = defaultdict(float)
        get_stream(self, "rates").for_each(self.note_rate)
        get_stream(self, "mail").for_each(self.enter, to_stream=create_stream(self, "diary"))

    def note_rate(self, rate: dict[str, Any]) -> None:
        self.rates[rate["currency"]] = rate["euros"]

    def enter(self, mail: dict[str, Any]) -> dict[str, Any] | None:
        answer = ask(PROMPT + describe(mail))
        try:
            amount = SIGNS[answer["kind"]] * abs(float(answer["amount"]))
            euros = amount * self.rates[answer["currency"]]
        except (KeyError, TypeError, ValueError):
            return None  # no payment, or none with a usable sum
        day = datetime.fromisoformat(mail["at"]).date()
        self.totals[day] += euros
        return {"id": mail["id"], "euros": euros, "day_total": self.totals[day]}
