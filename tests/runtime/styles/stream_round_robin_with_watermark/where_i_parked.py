"""Round-robin polling with short timeouts and a sleep; a wall-clock watermark settles ties."""

import bisect
import time
from collections import deque
from datetime import UTC, datetime

from chainstream.stream import get_stream_interface

SETTLE_S = 3


def seconds(item):
    return datetime.fromisoformat(item["at"]).replace(tzinfo=UTC).timestamp()


def process_data(is_stop):
    inputs = {name: get_stream_interface(name) for name in ("fixes", "car")}
    parked = get_stream_interface("parked")
    good, waiting = [], deque()
    while True:
        stopping = is_stop.is_set()
        watermark = time.time() - SETTLE_S
        idle = True
        for name, stream in inputs.items():
            item = stream.get(timeout=0.1)
            if item is None:
                continue
            idle = False
            if name == "fixes" and item["accuracy_m"] <= 20:
                good.append(item)
            elif name == "car" and item["event"] == "disconnected":
                waiting.append(item)
        if not idle:
            continue
        while waiting and (stopping or seconds(waiting[0]) <= watermark):
            event = waiting.popleft()
            index = bisect.bisect_right(good, seconds(event), key=seconds) - 1
            fresh = index >= 0 and seconds(event) - seconds(good[index]) <= 60
            fix = good[index] if fresh else {}
            parked.put({"at": event["at"], "lat": fix.get("lat"), "lon": fix.get("lon")})
        if stopping:
            return
        time.sleep(2)
