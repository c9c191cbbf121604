# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Split a workout into blocks at each break of more than five seconds."""

from datetime import datetime, timedelta
from threading import Event

from chainstream.stream import get_stream_interface

LONGEST_GAP = timedelta(seconds=5)


def process_data(is_stop: Event) -> None:
    wrist = get_stream_interface("wrist")
    blocks = get_stream_interface("blocks")
    times: list[datetime] = []
    previous_end: datetime | None = None

    def close() -> None:
        nonlocal previous_end
        start, end = times[0], times[-1]
        rest = None if previous_end is None else (start - previous_end).total_seconds()
        blocks.put({"start": start, "seconds": (end - start).total_seconds(), "rest_seconds": rest})
        previous_end = end
        times.clear()

    while not is_stop.is_set():
        sample = wrist.get()
        # No sample comes during a rest, so the clock has to end the block.
        now = datetime.now() if sample is None else datetime.fromisoformat(sample["at"])
        if times and now - times[-1] > LONGEST_GAP:
            close()
        if sample is not None:
            times.append(now)
    if times:
        close()
