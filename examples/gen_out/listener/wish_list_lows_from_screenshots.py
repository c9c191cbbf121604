# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Alert me to each new low price for a product on my wish list."""

import json
import math
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model, make_prompt

Item = dict[str, Any]

QUESTION = """Describe the main product on this shop page. Give its full name exactly as shown,
the current price for paying at once (not a crossed-out price or an instalment), and delivery.
Answer as {"name": "...", "in_stock": true | false, "price": a number, "delivery": a number},
in euros, with 0 for free delivery."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model(["text", "image"]).query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


class Bargains(Agent):
    def start(self) -> None:
        self.bargains = create_stream(self, "bargains")
        self.targets: dict[str, float] = {}
        self.lowest: dict[str, float] = {}
        get_stream(self, "wish_list").for_each(self.add_wish)
        get_stream(self, "screenshots").for_each(self.check)

    def add_wish(self, wish: Item) -> None:
        self.targets[wish["product"]] = wish["target_eur"]

    def check(self, screenshot: Item) -> None:
        page = ask(screenshot["screenshot"])
        name, costs = page.get("name"), [page.get("price"), page.get("delivery") or 0]
        if name not in self.targets or not page.get("in_stock"):
            return
        if not all(isinstance(cost, int | float) for cost in costs):
            return
        total = round(sum(costs), 2)
        if total <= self.targets[name] and total < self.lowest.get(name, math.inf):
            self.lowest[name] = total
            self.bargains.add_item({"at": screenshot["at"], "product": name, "total_eur": total})
