# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream


class Conduct(Agent):
    def start(self) -> None:
        self.last_breach: dict[str, datetime] = {}
        get_stream(self, "comments").for_each(self.read, create_stream(self, "moderation"))

    def read(self, comment: dict[str, Any]) -> dict[str, Any] | None:
        if not comment["rude"]:
            return None
        at, reviewer = datetime.fromisoformat(comment["at"]), comment["reviewer"]
        again = at - self.last_breach.get(reviewer, datetime.min) <= timedelta(hours=72)
        self.last_breach[reviewer] = at
        return {"id": comment["id"], "action": "escalate" if again else "remind"}
