# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Forward each branch's pushes in order, holding none for over five minutes."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]

# Timers win ties, so wait a little for inputs that come exactly at the deadline.
GRACE = timedelta(seconds=0.5)


@dataclass
class Branch:
    last: Item | None = None
    position: int = 0
    held: dict[datetime, Item] = field(default_factory=dict)  # by when they were pushed

    def fits(self, push: Item) -> bool:
        return self.last is None or push["before"] == self.last["after"]


def call_at(moment: datetime, action: Callable[..., None], *args: Any) -> Timer:
    """Start a timer that calls the action at the given moment, or now if that has passed."""
    timer = Timer(max(0, (moment - datetime.now()).total_seconds()), action, args)
    timer.start()
    return timer


def pushed_at(push: Item) -> datetime:
    return datetime.fromisoformat(push["pushed_at"])


class Mirror(Agent):
    def start(self) -> None:
        self.forwarded = create_stream(self, "forwarded")
        self.branches: dict[tuple[str, str], Branch] = defaultdict(Branch)
        get_stream(self, "pushes").for_each(self.receive)

    def receive(self, push: Item) -> None:
        branch = self.branches[push["repo"], push["branch"]]
        made = pushed_at(push)
        if made in branch.held or (branch.last and made <= pushed_at(branch.last)):
            return
        at = datetime.fromisoformat(push["received_at"])
        branch.held[made] = push
        self.forward_fitting(branch, at)
        if made in branch.held:
            due = at + timedelta(minutes=5)
            call_at(due + GRACE, self.give_up, branch, made, due)

    def give_up(self, branch: Branch, up_to: datetime, at: datetime) -> None:
        for made in sorted(branch.held):
            if made <= up_to:
                self.forward(branch, made, at)
        self.forward_fitting(branch, at)

    def forward_fitting(self, branch: Branch, at: datetime) -> None:
        for made in sorted(branch.held):
            if branch.fits(branch.held[made]):
                self.forward(branch, made, at)

    def forward(self, branch: Branch, made: datetime, at: datetime) -> None:
        push = branch.held.pop(made)
        gap = not branch.fits(push)
        branch.last = push
        branch.position += 1
        self.forwarded.add_item(
            {**push, "position": branch.position, "forwarded_at": at, "gap": gap}
        )
