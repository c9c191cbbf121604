"""Blocking generators over get, put into time order by a lazy heapq.merge."""

import cmath
import heapq
import math
from datetime import datetime

from chainstream.stream import get_stream_interface


def follow(name, is_stop):
    stream = get_stream_interface(name)
    while True:
        stopping = is_stop.is_set()
        item = stream.get(timeout=0.25)
        if item is not None:
            yield datetime.fromisoformat(item["at"]), name, item
        elif stopping:
            return


def process_data(is_stop):
    out = get_stream_interface("true_wind")
    boat, wind = follow("boat", is_stop), follow("wind", is_stop)
    fix = None
    # The merge is stable, so a fix comes before a wind reading of the same moment.
    for _, name, item in heapq.merge(boat, wind, key=lambda entry: entry[0]):
        if name == "boat":
            if item["track"] is not None and (item["speed"] or 0) > 0:
                fix = item
        elif fix is not None:
            felt = cmath.rect(item["speed"], math.radians(item["angle"]))
            speed, angle = cmath.polar(felt - fix["speed"])
            direction = round(fix["track"] + math.degrees(angle), 9) % 360
            out.put({"at": item["at"], "speed": speed, "direction": direction})
