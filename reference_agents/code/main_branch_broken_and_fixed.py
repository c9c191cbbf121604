# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import defaultdict
from datetime import datetime
from typing import Any

from chainstream import Agent, create_stream, get_stream


class MainBranch(Agent):
    def start(self) -> None:
        self.newest: dict[str, tuple[int, int]] = {}
        self.failures: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self.broken = create_stream(self, "broken")
        self.fixed = create_stream(self, "fixed")
        get_stream(self, "ci_events").for_each(self.heed)

    def heed(self, event: dict[str, Any]) -> None:
        if event["branch"] != "main" or event["conclusion"] not in ("success", "failure"):
            return
        repo, at, version = event["repo"], event["received_at"], (event["run"], event["attempt"])
        if repo in self.newest and version <= self.newest[repo]:
            return
        self.newest[repo] = version
        if event["conclusion"] == "failure":
            if not self.failures[repo]:
                self.broken.add_item({"at": at, "repo": repo, "run": event["run"]})
            self.failures[repo].append(event)
        elif breakage := self.failures.pop(repo, None):
            began = datetime.fromisoformat(breakage[0]["received_at"])
            tests = [set(failure["failed_tests"]) for failure in breakage]
            self.fixed.add_item(
                {
                    "at": at,
                    "repo": repo,
                    "broken_s": (datetime.fromisoformat(at) - began).total_seconds(),
                    "failures": len(breakage),
                    "failed_runs": len({failure["run"] for failure in breakage}),
                    "always_failed": sorted(set.intersection(*tests)),
                }
            )
