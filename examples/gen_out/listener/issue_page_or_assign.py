# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Page the engineer on call for serious bugs, and assign the others."""

import json
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model, make_prompt

Item = dict[str, Any]

QUESTION = """Is this issue a bug report, one that says that our note-taking app misbehaves?
Wishes, questions, faults in the documentation and spam are not. A bug's severity is data_loss if
notes or edits are lost for good, or else crash if the app quits or freezes, or else minor.
Its component is sync (keeping devices in step), editor (typing, pasting and formatting in a note),
search, export or login (signing in and staying signed in).
Answer as {"severity": "...", "component": "..."}, or {} if it is no bug report."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model("text").query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


class BugRouter(Agent):
    def start(self) -> None:
        self.pages = create_stream(self, "pages")
        self.assignments = create_stream(self, "assignments")
        self.owners: dict[str, str] = {}
        self.on_call: str | None = None
        get_stream(self, "owners").for_each(self.add_owner)
        get_stream(self, "handovers").for_each(self.hand_over)
        get_stream(self, "issues").for_each(self.route)

    def add_owner(self, row: Item) -> None:
        self.owners[row["component"]] = row["owner"]

    def hand_over(self, handover: Item) -> None:
        self.on_call = handover["engineer"]

    def route(self, issue: Item) -> None:
        answer = ask(f"Title: {issue['title']}", issue["body"])
        severity, component = answer.get("severity"), answer.get("component")
        if severity in ("data_loss", "crash"):
            self.pages.add_item({"id": issue["id"], "severity": severity, "engineer": self.on_call})
        elif component in self.owners:
            self.assignments.add_item(
                {"id": issue["id"], "component": component, "engineer": self.owners[component]}
            )
