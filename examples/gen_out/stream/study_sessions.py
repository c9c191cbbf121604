# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Log each session in the study once it has been over for two minutes."""

from datetime import datetime, timedelta
from threading import Event

from chainstream.stream import get_stream_interface

LONGEST_GAP = timedelta(minutes=2)
MIN_SIGHTINGS = 4


def process_data(is_stop: Event) -> None:
    presence = get_stream_interface("presence")
    sessions = get_stream_interface("sessions")
    seen: list[datetime] = []

    def close() -> None:
        if len(seen) >= MIN_SIGHTINGS:
            sessions.put({"start": seen[0], "end": seen[-1], "sightings": len(seen)})
        seen.clear()

    while not is_stop.is_set():
        sighting = presence.get()
        # With no sighting the clock ends the session, as the phone may stay quiet for long.
        now = datetime.now() if sighting is None else datetime.fromisoformat(sighting["at"])
        if seen and now - seen[-1] > LONGEST_GAP:
            close()
        if sighting is not None and sighting["room"] == "study":
            seen.append(now)
    close()
