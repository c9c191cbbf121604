# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Say at the start of each journey what the news says about its metro line."""

import json
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model

FRESH = timedelta(hours=24)
PROMPT = """Is the subject of this headline a metro line being stopped (newly or still), or running
again? Plans for future closures do not count, nor does naming a line as an alternative.
The headline may be in any language. Answer with JSON only:
{"line": "Red" | "Blue" | "Green" | null, "status": "stopped" | "running" | null}

Headline: """


def ask(prompt: str) -> dict[str, Any]:
    """Return the model's JSON answer, or an empty one if it cannot be read."""
    reply = get_model().query(prompt)
    try:
        # Models often wrap the object in a code fence or a sentence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


class IsMyLineRunning(Agent):
    def start(self) -> None:
        self.latest: dict[str, dict[str, Any]] = {}
        # News comes first in a tie, so a journey already sees a report of its own moment.
        get_stream(self, "news").for_each(self.read)
        get_stream(self, "journeys").for_each(self.advise, to_stream=create_stream(self, "advice"))

    def read(self, report: dict[str, Any]) -> None:
        answer = ask(PROMPT + report["headline"])
        if answer.get("status") in ("stopped", "running"):
            self.latest[str(answer.get("line"))] = {**report, "status": answer["status"]}

    def advise(self, journey: dict[str, Any]) -> dict[str, Any]:
        report = self.latest.get(journey["line"])
        if report is None:
            return {"at": journey["at"], "status": "no_news", "report": None}
        age = datetime.fromisoformat(journey["at"]) - datetime.fromisoformat(report["at"])
        status = "unsure" if report["status"] == "stopped" and age > FRESH else report["status"]
        return {"at": journey["at"], "status": status, "report": report["id"]}
