# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Keep the shopping list of staples up to date from the house chat."""

import json
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model

PROMPT = """This message is from the chat of a shared house, and may be in any language.
If it says that one of our staples has run out or is needed, the action is "add".
If it says that someone has bought one, the action is "remove".
Otherwise the action is "none": a mere mention, such as having plenty or a shop having none,
changes nothing, and neither does anything that is not one of our staples.
Answer with JSON only: {"action": "add" | "remove" | "none", "item": <staple as listed, or null>}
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


class ShoppingList(Agent):
    def start(self) -> None:
        self.shops: dict[str, str] = {}
        self.listed: set[str] = set()
        get_stream(self, "staples").for_each(self.note_staple)
        get_stream(self, "chat").for_each(self.update, to_stream=create_stream(self, "changes"))

    def note_staple(self, staple: dict[str, Any]) -> None:
        self.shops[staple["item"]] = staple["shop"]

    def update(self, message: dict[str, Any]) -> dict[str, Any] | None:
        answer = ask(f"{PROMPT}Our staples: {', '.join(self.shops)}\n\n{describe(message)}")
        action, item = answer.get("action"), str(answer.get("item"))
        if action == "add" and item in self.shops and item not in self.listed:
            self.listed.add(item)
        elif action == "remove" and item in self.listed:
            self.listed.remove(item)
        else:
            return None
        return {"id": message["id"], "action": action, "item": item, "shop": self.shops[item]}
