# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Say what is left of the week's budget after each payment."""

import json
from collections import defaultdict
from datetime import date, datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model, make_prompt

Item = dict[str, Any]

QUESTION = """Is this a real text from my bank, FernBank, saying that a payment went through?
Declined payments, those still to come or to be approved, money coming in, refunds and scams are
not. The categories are groceries (food shops), eating_out (cafés, restaurants, takeaways),
transport (tickets, taxis, fuel) and health (pharmacy, dentist, optician).
Answer as {"euros": the amount paid as a number, "category": "..."}, or {} if it is not."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model("text").query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


class Budgets(Agent):
    def start(self) -> None:
        self.payments = create_stream(self, "payments")
        self.limits: dict[str, float] = {}
        self.spent: dict[tuple[date, str], float] = defaultdict(float)
        get_stream(self, "budgets").for_each(self.add_budget)
        get_stream(self, "texts").for_each(self.read)

    def add_budget(self, budget: Item) -> None:
        self.limits[budget["category"]] = budget["weekly_limit"]

    def read(self, text: Item) -> None:
        answer = ask(f"From: {text['sender']}", text["text"])
        euros, category = answer.get("euros"), answer.get("category")
        if category in self.limits and isinstance(euros, int | float):
            day = datetime.fromisoformat(text["at"]).date()
            monday = day - timedelta(days=day.weekday())
            self.spent[monday, category] += euros
            left = round(self.limits[category] - self.spent[monday, category], 2)
            self.payments.add_item({"id": text["id"], "category": category, "left": left})
