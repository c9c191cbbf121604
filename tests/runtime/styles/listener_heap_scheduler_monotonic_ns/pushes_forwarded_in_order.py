"""A heap scheduler thread whose alarms are set on time.monotonic_ns."""

import heapq
import itertools
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime

from chainstream import Agent, create_stream, get_stream

HOLD = 300
SLACK = 5
NS = 10**9


def seconds(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def iso(stamp):
    return datetime.fromtimestamp(stamp, UTC).replace(tzinfo=None).isoformat()


@dataclass
class Branch:
    position: int = 0
    head: str | None = None
    pushed: float = float("-inf")
    held: dict = field(default_factory=dict)


class Forwarder(Agent):
    def start(self):
        self.out = create_stream(self, "forwarded")
        self.branches = defaultdict(Branch)
        self.heap = []
        self.serial = itertools.count()
        self.changed = threading.Condition()
        self.running = True
        self.thread = threading.Thread(target=self.schedule, daemon=True)
        self.thread.start()
        get_stream(self, "pushes").for_each(self.on_push)

    def on_push(self, push):
        at, pushed = seconds(push["received_at"]), seconds(push["pushed_at"])
        with self.changed:
            # Holds that ran out before this webhook go first, even inside the alarm's slack.
            while self.heap and self.heap[0][0] < at:
                self.expire_next()
            branch = self.branches[push["repo"], push["branch"]]
            if pushed <= branch.pushed or pushed in branch.held:
                return
            branch.held[pushed] = dict(push)
            if branch.position == 0 or push["before"] == branch.head:
                self.forward(branch, pushed, at)
                self.forward_fitting(branch, at)
            else:
                alarm = time.monotonic_ns() + round((at + HOLD + SLACK - time.time()) * NS)
                heapq.heappush(self.heap, (at + HOLD, next(self.serial), alarm, branch, pushed))
                self.changed.notify()

    def schedule(self):
        with self.changed:
            while self.running:
                if not self.heap:
                    self.changed.wait()
                elif (left := self.heap[0][2] - time.monotonic_ns()) > 0:
                    self.changed.wait(left / NS)
                else:
                    self.expire_next()

    def expire_next(self):
        deadline, _, _, branch, pushed = heapq.heappop(self.heap)
        if pushed in branch.held:
            for older in sorted(t for t in branch.held if t <= pushed):
                self.forward(branch, older, deadline)
            self.forward_fitting(branch, deadline)

    def forward_fitting(self, branch, at):
        while fits := [t for t, push in branch.held.items() if push["before"] == branch.head]:
            self.forward(branch, min(fits), at)

    def forward(self, branch, pushed, at):
        push = branch.held.pop(pushed)
        gap = branch.position > 0 and push["before"] != branch.head
        branch.position += 1
        branch.head, branch.pushed = push["after"], pushed
        self.out.add_item(
            {
                "repo": push["repo"],
                "branch": push["branch"],
                "position": branch.position,
                "after": push["after"],
                "forwarded_at": iso(at),
                "gap": gap,
            }
        )

    def stop(self):
        with self.changed:
            self.running = False
            self.changed.notify()
        self.thread.join()
