# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Pass on wet messages, except for resends."""

from datetime import datetime, timedelta
from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    leak_messages = get_stream_interface("leak_messages")
    leak_alerts = get_stream_interface("leak_alerts")
    last_heard: dict[tuple[str, int], datetime] = {}
    while not is_stop.is_set():
        if (message := leak_messages.get()) is None:
            continue
        key = message["sensor"], message["counter"]
        at = datetime.fromisoformat(message["received_at"])
        if message["wet"] and at - last_heard.get(key, datetime.min) > timedelta(minutes=2):
            leak_alerts.put(message)
        last_heard[key] = at
