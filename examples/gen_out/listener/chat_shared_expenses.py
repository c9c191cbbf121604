# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Log who paid how much for the house."""

from _replies import Item, ask, number, one_of
from chainstream import Agent, create_stream, get_stream

QUESTION = """Does this message in our house chat say that one of us has paid a stated sum for
something for the house? Personal purchases, mere plans and shopping with no price don't count.
If so:
payer: who paid, not always the author: Ana, Ben, Chiara, Dev, Eli or Farah.
euros: the total that it really cost."""
HOUSEMATE = one_of("Ana", "Ben", "Chiara", "Dev", "Eli", "Farah")


class SharedExpenses(Agent):
    def start(self) -> None:
        get_stream(self, "chat").for_each(self.log, to_stream=create_stream(self, "expenses"))

    def log(self, message: Item) -> Item | None:
        expense = ask(QUESTION, message, payer=HOUSEMATE, euros=number)
        return {"id": message["id"], **expense} if expense["euros"] else None
