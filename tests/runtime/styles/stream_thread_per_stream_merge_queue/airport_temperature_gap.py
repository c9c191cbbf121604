"""A reader thread for each stream, merged through one queue.Queue with end markers."""

import queue
import threading

from chainstream.stream import get_stream_interface

AIRPORTS = ("jfk", "lga")


def pump(name, merged, is_stop):
    stream = get_stream_interface(name)
    try:
        while True:
            stopping = is_stop.is_set()
            report = stream.get(timeout=0 if stopping else 30)
            if report is not None:
                merged.put((name, report))
            elif stopping:
                return
    finally:
        merged.put((name, None))


def process_data(is_stop):
    out = get_stream_interface("comparisons")
    merged = queue.Queue()
    for name in AIRPORTS:
        threading.Thread(target=pump, args=(name, merged, is_stop), daemon=True).start()
    running, hours = set(AIRPORTS), {}
    while running:
        name, report = merged.get()
        if report is None:
            running.remove(name)
            continue
        temps = hours.setdefault(report["at"], {})
        temps[name] = report["temp_f"]
        if len(temps) == 2:
            del hours[report["at"]]
            gap = temps["jfk"] - temps["lga"]
            warmer = "jfk" if gap > 0 else "lga" if gap < 0 else "neither"
            out.put({"at": report["at"], "warmer": warmer, "gap_f": abs(gap)})
