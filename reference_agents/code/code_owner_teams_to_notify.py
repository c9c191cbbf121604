# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream


class CodeOwners(Agent):
    def start(self) -> None:
        self.rules: list[dict[str, Any]] = []
        get_stream(self, "owners").for_each(self.rules.append)
        get_stream(self, "opened_pulls").for_each(self.notify, create_stream(self, "notify"))

    def owner(self, repo: str, path: str) -> str | None:
        covering = [r for r in self.rules if r["repo"] == repo and path.startswith(r["prefix"])]
        return max(covering, key=lambda rule: len(rule["prefix"]))["team"] if covering else None

    def notify(self, pull: dict[str, Any]) -> dict[str, Any] | None:
        owners = {self.owner(pull["repo"], path) for path in pull["files"]}
        teams = owners - {None, pull["author_team"]}
        return {"pull": pull["pull"], "teams": sorted(teams)} if teams else None
