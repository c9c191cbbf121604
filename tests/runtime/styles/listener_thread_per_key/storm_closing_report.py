"""One thread per storm, which ends when its mailbox times out."""

import queue
import threading
import time
from datetime import datetime, timedelta

from chainstream import Agent, create_stream, get_stream

QUIET = timedelta(hours=9)


class StormFile(threading.Thread):
    def __init__(self, publish):
        super().__init__(daemon=True)
        self.mailbox = queue.SimpleQueue()
        self.publish = publish

    def run(self):
        fixes = []
        timeout = None
        try:
            while (fix := self.mailbox.get(timeout=timeout)) is not None:
                fixes.append(fix)
                # Times are cut to the hour; a minute's slack lets a fix on the limit in.
                timeout = max(0, (fix["at"] + QUIET).timestamp() + 60 - time.time())
        except queue.Empty:
            first, last = fixes[0], fixes[-1]
            peak = max(fixes, key=lambda f: f["wind_kn"])
            self.publish(
                {
                    "storm": last["storm"],
                    "closed_at": (last["at"] + QUIET).isoformat(),
                    "hours_tracked": (last["at"] - first["at"]) / timedelta(hours=1),
                    "peak_wind_kn": peak["wind_kn"],
                    "peak_at": peak["at"].isoformat(),
                    "lowest_pressure_hpa": min(f["pressure_hpa"] for f in fixes),
                    "last_status": last["status"],
                }
            )


class StormDesk(Agent):
    def start(self):
        self.out = create_stream(self, "reports")
        self.out_lock = threading.Lock()
        self.files = {}
        get_stream(self, "fixes").for_each(self.route)

    def route(self, fix):
        name = fix["storm"]
        if name not in self.files:
            self.files[name] = StormFile(self.publish)
            self.files[name].start()
        self.files[name].mailbox.put({**fix, "at": datetime.fromisoformat(fix["at"])})

    def publish(self, report):
        with self.out_lock:
            self.out.add_item(report)

    def stop(self):
        for file in self.files.values():
            file.mailbox.put(None)
        for file in self.files.values():
            file.join()
