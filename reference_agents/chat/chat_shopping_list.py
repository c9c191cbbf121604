# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class ChatShoppingList(Agent):
    def __init__(self) -> None:
        super().__init__("chat_shopping_list")
        self.shops: dict[str, str] = {}
        self.wanted: set[str] = set()

    def start(self) -> None:
        get_stream(self, "staples").for_each(self.note)
        get_stream(self, "chat").for_each(self.read, create_stream(self, "changes"))

    def note(self, staple: Item) -> None:
        self.shops[staple["item"]] = staple["shop"]

    def read(self, message: Item) -> Item | None:
        item = message["item"]
        kind, action = ("bought", "remove") if item in self.wanted else ("need", "add")
        if message["kind"] != kind:
            return None
        self.wanted ^= {item}
        return {"id": message["id"], "action": action, "item": item, "shop": self.shops[item]}
