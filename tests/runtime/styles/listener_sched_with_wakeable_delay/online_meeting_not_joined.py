"""A sched.scheduler on the wall clock, run by a thread that new events can wake."""

import sched
import threading
import time
from datetime import UTC, datetime

from chainstream import Agent, create_stream, get_stream

MARK = 300
SLACK = 5


def seconds(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def iso(stamp):
    return datetime.fromtimestamp(stamp, UTC).replace(tzinfo=None).isoformat()


class MeetingNudger(Agent):
    def start(self):
        self.out = create_stream(self, "nudges")
        self.history = [(float("-inf"), None)]
        self.lock = threading.Lock()
        self.wake = threading.Event()
        self.done = False
        self.scheduler = sched.scheduler(time.time, time.sleep)
        self.thread = threading.Thread(target=self.serve, daemon=True)
        self.thread.start()
        get_stream(self, "calls").for_each(self.on_call)
        get_stream(self, "agenda").for_each(self.on_event)

    def on_call(self, call):
        with self.lock:
            if call["action"] == "joined":
                self.history.append((seconds(call["at"]), call["event"]))
            elif call["event"] == self.history[-1][1]:
                self.history.append((seconds(call["at"]), None))

    def on_event(self, event):
        if event["response"] == "accepted" and event["place"] == "online" and not event["all_day"]:
            mark = seconds(event["start"]) + MARK
            self.scheduler.enterabs(mark + SLACK, 0, self.check, (event["event"], mark))
            self.wake.set()

    def check(self, event, mark):
        with self.lock:
            current = next(call for at, call in reversed(self.history) if at <= mark)
        if current != event:
            self.out.add_item({"event": event, "at": iso(mark), "stuck_in": current})

    def serve(self):
        while not self.done:
            self.wake.wait(self.scheduler.run(blocking=False))
            self.wake.clear()

    def stop(self):
        self.done = True
        self.wake.set()
        self.thread.join()
