# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Name the teams that own the files of each new pull request."""

from collections import defaultdict
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class CodeOwners(Agent):
    def start(self) -> None:
        self.notify = create_stream(self, "notify")
        self.rules: dict[str, dict[str, str | None]] = defaultdict(dict)
        get_stream(self, "owners").for_each(self.add_rule)
        get_stream(self, "opened_pulls").for_each(self.route)

    def add_rule(self, rule: Item) -> None:
        self.rules[rule["repo"]][rule["prefix"]] = rule["team"]

    def owner(self, repo: str, path: str) -> str | None:
        covering = [prefix for prefix in self.rules[repo] if path.startswith(prefix)]
        return self.rules[repo][max(covering, key=len)] if covering else None

    def route(self, pull: Item) -> None:
        owners = {self.owner(pull["repo"], path) for path in pull["files"]}
        if teams := sorted(team for team in owners if team and team != pull["author_team"]):
            self.notify.add_item({"pull": pull["pull"], "teams": teams})
