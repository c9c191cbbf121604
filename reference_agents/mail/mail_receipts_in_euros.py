# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class MailReceiptsInEuros(Agent):
    def __init__(self) -> None:
        super().__init__("mail_receipts_in_euros")
        self.rates: dict[str, float] = {}
        self.totals: defaultdict[str, float] = defaultdict(float)

    def start(self) -> None:
        get_stream(self, "rates").for_each(self.note)
        get_stream(self, "mail").for_each(self.read, create_stream(self, "diary"))

    def note(self, rate: Item) -> None:
        self.rates[rate["currency"]] = rate["euros"]

    def read(self, message: Item) -> Item | None:
        if message["kind"] != "receipt":
            return None
        euros = message["amount"] * self.rates[message["currency"]]
        day = message["at"][:10]
        self.totals[day] += euros
        return {"id": message["id"], "euros": euros, "day_total": self.totals[day]}
