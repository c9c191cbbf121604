"""One thread whose get timeout is computed from the head of a heap of deadlines."""

import heapq
import time
from datetime import UTC, datetime

from chainstream.stream import get_stream_interface

HOLD_S = 300
GRACE_S = 2  # a webhook that arrives as the time runs out goes first
MAX_WAIT_S = 60


def seconds(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


class Branch:
    def __init__(self, out):
        self.out = out
        self.held = {}
        self.position = 0
        self.head = None
        self.last_made = float("-inf")

    def fits(self, push):
        return self.position == 0 or push["before"] == self.head

    def forward(self, made, moment):
        push = self.held.pop(made)
        gap = not self.fits(push)
        self.position += 1
        self.head, self.last_made = push["after"], made
        self.out.put(
            {
                "repo": push["repo"],
                "branch": push["branch"],
                "position": self.position,
                "after": push["after"],
                "forwarded_at": datetime.fromtimestamp(moment, UTC).isoformat(),
                "gap": gap,
            }
        )

    def release(self, moment):
        while ready := [made for made, push in self.held.items() if self.fits(push)]:
            self.forward(min(ready), moment)

    def give_up(self, made, moment):
        if made in self.held:
            for earlier in sorted(self.held):
                if earlier <= made:
                    self.forward(earlier, moment)
            self.release(moment)


def process_data(is_stop):
    pushes = get_stream_interface("pushes")
    out = get_stream_interface("forwarded")
    branches, deadlines = {}, []

    def expire_before(moment):
        while deadlines and deadlines[0][0] < moment:
            due, key, made = heapq.heappop(deadlines)
            branches[key].give_up(made, due)

    while not is_stop.is_set():
        wait = deadlines[0][0] + GRACE_S - time.time() if deadlines else MAX_WAIT_S
        push = pushes.get(timeout=min(max(wait, 0.05), MAX_WAIT_S))
        if push is None:
            expire_before(time.time() - GRACE_S)
            continue
        at, made = seconds(push["received_at"]), seconds(push["pushed_at"])
        expire_before(at)
        key = (push["repo"], push["branch"])
        branch = branches.setdefault(key, Branch(out))
        if made <= branch.last_made or made in branch.held:
            continue
        branch.held[made] = push
        branch.release(at)
        if made in branch.held:
            heapq.heappush(deadlines, (at + HOLD_S, key, made))
