# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Log the length and gain of each charge of five minutes or more."""

from datetime import datetime
from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    battery = get_stream_interface("battery")
    charges = get_stream_interface("charges")
    start = None
    was_plugged = True  # so that a charge already under way has no start
    while not is_stop.is_set():
        if (reading := battery.get()) is None:
            continue
        if reading["level"] is None:
            continue
        if reading["plugged"] and not was_plugged:
            start = reading
        elif not reading["plugged"] and start:
            length = datetime.fromisoformat(reading["at"]) - datetime.fromisoformat(start["at"])
            minutes = length.total_seconds() / 60
            if minutes >= 5:
                gained = reading["level"] - start["level"]
                charges.put({"started_at": start["at"], "minutes": minutes, "gained": gained})
            start = None
        was_plugged = reading["plugged"]
