"""A producer and a consumer that share a ring buffer guarded by two semaphores."""

import itertools
import threading
from collections import defaultdict
from datetime import datetime

from chainstream import Agent, create_stream, get_stream

SIZE = 4


def headcount(guests):
    return {
        label: sum(party for _, given, party in guests.values() if given == answer)
        for label, answer in (("coming", "yes"), ("possible", "maybe"))
    }


class Headcount(Agent):
    def start(self):
        self.out = create_stream(self, "headcounts")
        self.ring = [None] * SIZE
        self.write_slots = itertools.cycle(range(SIZE))
        self.free = threading.BoundedSemaphore(SIZE)
        self.filled = threading.Semaphore(0)
        self.gatherings = defaultdict(dict)
        self.thread = threading.Thread(target=self.consume, daemon=True)
        self.thread.start()
        get_stream(self, "replies").for_each(self.produce)

    def produce(self, reply):
        self.free.acquire()
        self.ring[next(self.write_slots)] = reply
        self.filled.release()

    def consume(self):
        for slot in itertools.cycle(range(SIZE)):
            self.filled.acquire()
            reply = self.ring[slot]
            self.free.release()
            if reply is None:
                return
            self.apply(reply)

    def apply(self, reply):
        guests = self.gatherings[reply["gathering"]]
        given = datetime.fromisoformat(reply["replied_at"])
        standing = guests.get(reply["guest"])
        if standing and given <= standing[0]:
            return
        before = headcount(guests)
        guests[reply["guest"]] = (given, reply["answer"], 1 + (reply["extra"] or 0))
        if (now := headcount(guests)) != before:
            self.out.add_item({"at": reply["received_at"], "gathering": reply["gathering"], **now})

    def stop(self):
        self.produce(None)
        self.thread.join()
