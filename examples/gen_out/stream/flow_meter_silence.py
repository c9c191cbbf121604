# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Warn once whenever the flow meter has been silent for 90 minutes."""

from datetime import UTC, datetime, timedelta
from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface

SILENCE = timedelta(minutes=90)


def process_data(is_stop: Event) -> None:
    readings = get_stream_interface("readings")
    warnings = get_stream_interface("warnings")
    pending: dict[str, Any] | None = None  # the warning to send unless a reading comes first
    while not is_stop.is_set():
        reading = readings.get()
        if pending is not None and datetime.now(UTC) >= pending["at"]:
            warnings.put(pending)
            pending = None
        if reading is not None:
            due = datetime.fromisoformat(reading["at"]) + SILENCE
            pending = {"at": due, "last_flow": reading["flow"]}
