"""A thread pool whose futures' done callbacks publish the results in submission order."""

import math
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from chainstream import Agent, create_stream, get_stream


def true_wind(wind, fix):
    angle = math.radians(wind["angle"])
    ahead = wind["speed"] * math.cos(angle) - fix["speed"]
    starboard = wind["speed"] * math.sin(angle)
    direction = (fix["track"] + math.degrees(math.atan2(starboard, ahead))) % 360
    return {"at": wind["at"], "speed": math.hypot(ahead, starboard), "direction": direction}


class TrueWind(Agent):
    def start(self):
        self.out = create_stream(self, "true_wind")
        self.pool = ThreadPoolExecutor(max_workers=4)
        self.in_flight = deque()
        self.lock = threading.Lock()
        self.fix = None
        get_stream(self, "boat").for_each(self.on_fix)
        get_stream(self, "wind").for_each(self.on_wind)

    def on_fix(self, fix):
        if fix["track"] is not None and (fix["speed"] or 0) > 0:
            self.fix = dict(fix)

    def on_wind(self, wind):
        if self.fix is None:
            return
        future = self.pool.submit(true_wind, dict(wind), self.fix)
        with self.lock:
            self.in_flight.append(future)
        future.add_done_callback(self.publish_ready)

    def publish_ready(self, _future):
        with self.lock:
            while self.in_flight and self.in_flight[0].done():
                self.out.add_item(self.in_flight.popleft().result())

    def stop(self):
        self.pool.shutdown(wait=True)
