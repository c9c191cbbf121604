# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream


class Routing(Agent):
    def start(self) -> None:
        self.owners: dict[str, str] = {}
        self.on_call: str | None = None
        self.pages = create_stream(self, "pages")
        self.assignments = create_stream(self, "assignments")
        get_stream(self, "owners").for_each(self.add_owner)
        get_stream(self, "handovers").for_each(self.hand_over)
        get_stream(self, "issues").for_each(self.route)

    def add_owner(self, row: dict[str, Any]) -> None:
        self.owners[row["component"]] = row["owner"]

    def hand_over(self, handover: dict[str, Any]) -> None:
        self.on_call = handover["engineer"]

    def route(self, issue: dict[str, Any]) -> None:
        if issue["severity"] == "minor":
            component = issue["component"]
            self.assignments.add_item(
                {"id": issue["id"], "component": component, "engineer": self.owners[component]}
            )
        elif issue["kind"] == "bug":
            self.pages.add_item(
                {"id": issue["id"], "severity": issue["severity"], "engineer": self.on_call}
            )
