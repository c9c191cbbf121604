"""Two reader threads that do a merge join in lockstep, meeting at a Barrier."""

import queue
import threading
from datetime import datetime

from chainstream import Agent, create_stream, get_stream

AIRPORTS = ("jfk", "lga")


class AirportGap(Agent):
    def start(self):
        self.out = create_stream(self, "comparisons")
        self.inboxes = {name: queue.Queue() for name in AIRPORTS}
        self.heads = {}
        self.advance = set(AIRPORTS)
        self.barrier = threading.Barrier(2, action=self.compare)
        self.threads = []
        for name, inbox in self.inboxes.items():
            thread = threading.Thread(target=self.read, args=(name,), daemon=True)
            thread.start()
            self.threads.append(thread)
            get_stream(self, name).for_each(inbox.put)

    def read(self, name):
        while self.advance:
            if name in self.advance:
                self.heads[name] = self.inboxes[name].get()
            self.barrier.wait()

    def compare(self):
        # Runs while both readers are held at the barrier.
        jfk, lga = self.heads["jfk"], self.heads["lga"]
        if jfk is None or lga is None:
            self.advance = set()
            return
        hours = {name: datetime.fromisoformat(head["at"]) for name, head in self.heads.items()}
        earliest = min(hours.values())
        self.advance = {name for name, hour in hours.items() if hour == earliest}
        if len(self.advance) == 2:
            gap = jfk["temp_f"] - lga["temp_f"]
            warmer = "jfk" if gap > 0 else "lga" if gap < 0 else "neither"
            self.out.add_item({"at": jfk["at"], "warmer": warmer, "gap_f": abs(gap)})

    def stop(self):
        for inbox in self.inboxes.values():
            inbox.put(None)
        for thread in self.threads:
            thread.join()
