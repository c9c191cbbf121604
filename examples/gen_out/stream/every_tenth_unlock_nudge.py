# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Nudge at every tenth unlock of a day that starts at 04:00."""

from collections import Counter
from datetime import date, datetime, timedelta
from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    screen = get_stream_interface("screen")
    nudges = get_stream_interface("nudges")
    unlocks: Counter[date] = Counter()
    while not is_stop.is_set():
        if (change := screen.get()) is None:
            continue
        if change["event"] == "unlock":
            day = (datetime.fromisoformat(change["at"]) - timedelta(hours=4)).date()
            unlocks[day] += 1
            if unlocks[day] % 10 == 0:
                nudges.put({"at": change["at"], "unlocks": unlocks[day]})
