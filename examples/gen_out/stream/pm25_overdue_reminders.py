# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Send repeated reminders while a PM2.5 instrument is overdue."""

from datetime import datetime, timedelta
from threading import Event

from chainstream.stream import get_stream_interface

OVERDUE_AFTER = {"continuous": timedelta(hours=36), "filter": timedelta(hours=84)}
REPEAT = timedelta(hours=48)


def process_data(is_stop: Event) -> None:
    instruments = {name: get_stream_interface(name) for name in OVERDUE_AFTER}
    reminders = get_stream_interface("reminders")
    upcoming: dict[str, tuple[datetime, int]] = {}  # the time and number of the next reminder
    while not is_stop.is_set():
        for name, values in instruments.items():
            value = values.get()
            # After every get, because the clock can move during each of them.
            for instrument, (due, number) in upcoming.items():
                if datetime.now() >= due:
                    reminders.put({"instrument": instrument, "at": due, "number": number})
                    upcoming[instrument] = (due + REPEAT, number + 1)
            if value is not None:
                upcoming[name] = (datetime.fromisoformat(value["day"]) + OVERDUE_AFTER[name], 1)
