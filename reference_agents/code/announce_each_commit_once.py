# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream


class Announcements(Agent):
    def start(self) -> None:
        self.announced: set[str] = set()
        self.announcements = create_stream(self, "announcements")
        get_stream(self, "pushes").for_each(self.announce)

    def announce(self, push: dict[str, Any]) -> None:
        for commit in push["commits"]:
            if commit["sha"] not in self.announced:
                self.announced.add(commit["sha"])
                self.announcements.add_item(
                    commit | {"repo": push["repo"], "branch": push["branch"]}
                )
