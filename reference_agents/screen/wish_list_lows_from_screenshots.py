# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import math
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class WishListLowsFromScreenshots(Agent):
    def start(self) -> None:
        self.targets: dict[str, float] = {}
        self.lowest: dict[str, float] = {}
        get_stream(self, "wish_list").for_each(self.wish)
        get_stream(self, "screenshots").for_each(self.look, create_stream(self, "bargains"))

    def wish(self, wish: Item) -> None:
        self.targets[wish["product"]] = wish["target_eur"]

    def look(self, page: Item) -> Item | None:
        product, total = page["product"], page["price"] + page["delivery"]
        if not page["in_stock"] or product not in self.targets:
            return None
        if total > self.targets[product] or total >= self.lowest.get(product, math.inf):
            return None
        self.lowest[product] = total
        return {"at": page["at"], "product": product, "total_eur": total}
