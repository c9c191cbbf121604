# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Alert to business news about the firms held, at most once in six hours for each."""

import json
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model

QUIET = timedelta(hours=6)
EVENTS = ("job_cuts", "fine", "recall", "takeover", "results")
PROMPT = """Is this headline business news about one of my firms, or about one of their brands?
Events: job_cuts, fine (a regulator's penalty), recall (a product is withdrawn),
takeover (it buys a firm or is bought), results (profit or loss).
Answer with JSON only: {"firm": <the firm's name as listed, or null>, "event": <event, or null>}

My firms:
"""


def ask(prompt: str) -> dict[str, Any]:
    """Return the model's JSON answer, or an empty one if it cannot be read."""
    reply = get_model().query(prompt)
    try:
        # Models often wrap the object in a code fence or a sentence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


class NewsAboutMyShares(Agent):
    def start(self) -> None:
        self.brands: dict[str, str] = {}
        self.last_alert: dict[str, datetime] = {}
        get_stream(self, "holdings").for_each(self.note_holding)
        get_stream(self, "news").for_each(self.alert, to_stream=create_stream(self, "alerts"))

    def note_holding(self, holding: dict[str, Any]) -> None:
        self.brands[holding["firm"]] = holding["brands"]

    def alert(self, report: dict[str, Any]) -> dict[str, Any] | None:
        firms = "\n".join(f"{firm} (brands: {brands})" for firm, brands in self.brands.items())
        answer = ask(f"{PROMPT}{firms}\n\nHeadline: {report['headline']}")
        firm, event = str(answer.get("firm")), answer.get("event")
        if firm not in self.brands or event not in EVENTS:
            return None
        at = datetime.fromisoformat(report["at"])
        if firm in self.last_alert and at - self.last_alert[firm] < QUIET:
            return None
        self.last_alert[firm] = at
        return {"id": report["id"], "firm": firm, "event": event}
