# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report each story once two outlets with different owners carry it."""

import json
from datetime import datetime, timedelta
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model

WINDOW = timedelta(hours=24)
PROMPT = """Does the new report belong to the same story as one of the earlier reports?
Reports belong to one story when they are about the same particular event, in whatever words or
language, follow-ups included (a new casualty figure, an apology, the end of that disruption).
Another event of the same kind, or at the same firm, town or metro line, is another story.
Answer with JSON only: {"same_as": "<id of an earlier report of that story>" | null}

Earlier reports:
"""


def ask(prompt: str) -> dict[str, Any]:
    """Return the model's JSON answer, or an empty one if it cannot be read."""
    reply = get_model().query(prompt)
    try:
        # Models often wrap the object in a code fence or a sentence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def describe(report: dict[str, Any]) -> str:
    return f"{report['id']} ({report['at']}): {report['headline']}"


class IndependentConfirmation(Agent):
    def start(self) -> None:
        self.owners: dict[str, str] = {}
        self.reports: list[dict[str, Any]] = []
        self.story_of: dict[str, str] = {}  # a story goes by the id of its first report
        self.confirmed: set[str] = set()
        get_stream(self, "outlets").for_each(self.note_outlet)
        get_stream(self, "news").for_each(self.confirm, to_stream=create_stream(self, "confirmed"))

    def note_outlet(self, outlet: dict[str, Any]) -> None:
        self.owners[outlet["outlet"]] = outlet["owner"]

    def find_story(self, report: dict[str, Any]) -> str:
        if not self.reports:
            return report["id"]
        earlier = "\n".join(map(describe, self.reports))
        answer = ask(f"{PROMPT}{earlier}\n\nNew report:\n{describe(report)}")
        return self.story_of.get(str(answer.get("same_as")), report["id"])

    def confirm(self, report: dict[str, Any]) -> dict[str, Any] | None:
        story = self.story_of[report["id"]] = self.find_story(report)
        self.reports.append(report)
        if story in self.confirmed:
            return None
        oldest = datetime.fromisoformat(report["at"]) - WINDOW
        for other in self.reports:
            if (
                self.story_of[other["id"]] == story
                and self.owners[other["outlet"]] != self.owners[report["outlet"]]
                and datetime.fromisoformat(other["at"]) >= oldest
            ):
                self.confirmed.add(story)
                return {"id": report["id"], "confirms": other["id"]}
        return None
