"""One threading.Timer for each open door, cancelled when the door closes."""

import threading
import time
from datetime import UTC, datetime, timedelta

from chainstream.stream import get_stream_interface

LIMIT = timedelta(minutes=5)
GRACE_S = 2  # lets a closing at exactly five minutes get in first


class Opening:
    def __init__(self, door, at, out):
        self.door, self.at, self.out = door, at, out
        self.due = at + LIMIT
        self.lock = threading.Lock()
        self.reminded = False
        self.timer = threading.Timer(self.due.timestamp() + GRACE_S - time.time(), self.remind)
        self.timer.start()

    def remind(self):
        with self.lock:
            if not self.reminded:
                self.reminded = True
                self.out.put({"door": self.door, "opened_at": self.at, "remind_at": self.due})

    def close(self, at):
        self.timer.cancel()
        if at > self.due:
            self.remind()


def process_data(is_stop):
    doors = get_stream_interface("doors")
    out = get_stream_interface("reminders")
    openings = {}
    try:
        while not is_stop.is_set():
            report = doors.get(timeout=5)
            if report is None:
                continue
            door = report["door"]
            at = datetime.fromisoformat(report["at"]).replace(tzinfo=UTC)
            if report["state"] == "open" and door not in openings:
                openings[door] = Opening(door, at, out)
            elif report["state"] == "closed" and door in openings:
                openings.pop(door).close(at)
    finally:
        for opening in openings.values():
            opening.timer.cancel()
            opening.timer.join()
