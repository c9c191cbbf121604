"""A PriorityQueue jitter buffer that releases items in time order after a short hold."""

import itertools
import math
import queue
import threading
import time
from collections import defaultdict
from datetime import UTC, datetime

from chainstream import Agent, create_stream, get_stream

HOLD = 2
WINDOW = 120
NOTIFICATION, OPENING, END = range(3)


def seconds(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


class LuredOpens(Agent):
    def start(self):
        self.out = create_stream(self, "prompted_opens")
        self.buffer = queue.PriorityQueue()
        self.serial = itertools.count()
        self.draining = threading.Event()
        self.thread = threading.Thread(target=self.play, daemon=True)
        self.thread.start()
        get_stream(self, "notifications").for_each(lambda item: self.hold(NOTIFICATION, item))
        get_stream(self, "foreground").for_each(lambda item: self.hold(OPENING, item))

    def hold(self, kind, item):
        if item["app"] is not None:
            self.buffer.put((seconds(item["at"]), kind, next(self.serial), dict(item)))

    def play(self):
        posted = defaultdict(list)
        while True:
            entry = self.buffer.get()
            if entry[1] == END:
                return
            self.draining.wait(max(0, entry[0] + HOLD - time.time()))
            # Something that sorts earlier may have come in during the hold.
            self.buffer.put(entry)
            at, kind, _, item = self.buffer.get()
            if kind == NOTIFICATION:
                posted[item["app"]].append(at)
            elif recent := [t for t in posted.pop(item["app"], []) if at - t <= WINDOW]:
                self.out.add_item(
                    {
                        "at": item["at"],
                        "app": item["app"],
                        "notifications": len(recent),
                        "waited_s": at - recent[0],
                    }
                )

    def stop(self):
        self.buffer.put((math.inf, END, next(self.serial), None))
        self.draining.set()
        self.thread.join()
