# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Keep running totals of the expenses in my voice memos."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """Does this voice memo tell of money that I myself have actually paid? How much in all?
Prices merely mentioned, plans, reminders to pay, money received and what others paid do not count.
If I correct myself, go by the correction. The categories are food (groceries, meals, drinks),
transport (fares, fuel, parking), health (medicines, dressings, check-ups, treatment) and
fun (outings, shows, games). Answer as {"euros": a number, "category": "..."}, or {} if not."""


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
    expenses = get_stream_interface("expenses")
    totals = dict.fromkeys(("food", "transport", "health", "fun"), 0.0)
    while not is_stop.is_set():
        if (memo := memos.get()) is None:
            continue
        answer = ask(memo["clip"])
        euros, category = answer.get("euros"), answer.get("category")
        if category in totals and isinstance(euros, int | float):
            totals[category] = round(totals[category] + euros, 2)
            expenses.put({**answer, "id": memo["id"], "category_total": totals[category]})
