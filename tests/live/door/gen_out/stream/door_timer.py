import time
from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    door, alerts = get_stream_interface("door"), get_stream_interface("alerts")
    opened: dict[str, str] = {}
    due: dict[str, float] = {}
    while not is_stop.is_set():
        item = door.get(timeout=0.25)
        for name in [name for name, moment in due.items() if moment <= time.time()]:
            del due[name]
            alerts.put({"name": name, "opened_at": opened[name]})
        if item and item["state"] == "open" and item["name"] not in opened:
            opened[item["name"]], due[item["name"]] = item["at"], time.time() + 2
        elif item and item["state"] == "closed":
            opened.pop(item["name"], None)
            due.pop(item["name"], None)
