# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Send the display only readings newer than those that it has had."""

from datetime import datetime
from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    climate = get_stream_interface("climate")
    display = get_stream_interface("display")
    newest: dict[str, datetime] = {}
    while not is_stop.is_set():
        if (message := climate.get()) is None:
            continue
        sensor, measured = message["sensor"], datetime.fromisoformat(message["measured_at"])
        if message["temp_c"] is not None and measured > newest.get(sensor, datetime.min):
            newest[sensor] = measured
            display.put(message)
