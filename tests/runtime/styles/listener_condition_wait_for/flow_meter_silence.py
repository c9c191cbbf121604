"""A watchdog thread that blocks in Condition.wait_for."""

import threading
import time
from datetime import datetime, timedelta

from chainstream import Agent, create_stream, get_stream

PATIENCE = timedelta(minutes=90)


class FlowWatchdog(Agent):
    def start(self):
        self.out = create_stream(self, "warnings")
        self.changed = threading.Condition()
        self.fresh = None
        self.done = False
        self.thread = threading.Thread(target=self.watch, daemon=True)
        self.thread.start()
        get_stream(self, "readings").for_each(self.on_reading)

    def on_reading(self, reading):
        with self.changed:
            self.fresh = dict(reading)
            self.changed.notify()

    def has_news(self):
        return self.done or self.fresh is not None

    def watch(self):
        with self.changed:
            while True:
                self.changed.wait_for(self.has_news)
                if self.done:
                    return
                reading, self.fresh = self.fresh, None
                due = datetime.fromisoformat(reading["at"]) + PATIENCE
                if not self.changed.wait_for(self.has_news, due.timestamp() - time.time()):
                    self.out.add_item({"at": due.isoformat(), "last_flow": reading["flow"]})

    def stop(self):
        with self.changed:
            self.done = True
            self.changed.notify()
        self.thread.join()
