"""A hashed timer wheel, turned by one thread."""

import threading
import time
from datetime import UTC, datetime

from chainstream import Agent, create_stream, get_stream

LIMIT = 300
TICK = 30
SLOTS = 16


def seconds(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def iso(stamp):
    return datetime.fromtimestamp(stamp, UTC).replace(tzinfo=None).isoformat()


class DoorWatch(Agent):
    def start(self):
        self.out = create_stream(self, "reminders")
        self.wheel = [[] for _ in range(SLOTS)]
        self.open_doors = {}
        self.lock = threading.Lock()
        self.stopping = threading.Event()
        self.cursor = int(time.time() // TICK)
        self.thread = threading.Thread(target=self.turn, daemon=True)
        self.thread.start()
        get_stream(self, "doors").for_each(self.on_report)

    def on_report(self, report):
        at, door = seconds(report["at"]), report["door"]
        with self.lock:
            if report["state"] == "closed":
                timer = self.open_doors.pop(door, None)
                if timer and at <= timer["opened"] + LIMIT:
                    timer["cancelled"] = True
            elif door not in self.open_doors:
                # Leave at least a tick of slack for a closing right on the limit.
                tick = int((at + LIMIT) // TICK) + 2
                timer = {"door": door, "opened": at, "tick": tick, "cancelled": False}
                self.open_doors[door] = timer
                self.wheel[tick % SLOTS].append(timer)

    def turn(self):
        while not self.stopping.wait(max(0, self.cursor * TICK - time.time())):
            with self.lock:
                slot = self.wheel[self.cursor % SLOTS]
                due = [timer for timer in slot if timer["tick"] <= self.cursor]
                slot[:] = [timer for timer in slot if timer["tick"] > self.cursor]
                self.cursor += 1
            for timer in due:
                if not timer["cancelled"]:
                    self.out.add_item(
                        {
                            "door": timer["door"],
                            "opened_at": iso(timer["opened"]),
                            "remind_at": iso(timer["opened"] + LIMIT),
                        }
                    )

    def stop(self):
        self.stopping.set()
        self.thread.join()
