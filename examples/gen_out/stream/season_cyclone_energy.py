# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Keep running totals of cyclone energy for each storm and season."""

from collections import defaultdict
from datetime import datetime
from threading import Event

from chainstream.stream import get_stream_interface

COUNTED_HOURS = (0, 6, 12, 18)
COUNTED_STATUSES = ("tropical storm", "subtropical storm", "hurricane")


def process_data(is_stop: Event) -> None:
    fixes = get_stream_interface("fixes")
    energy = get_stream_interface("energy")
    latest: dict[str, datetime] = {}
    storms: defaultdict[str, float] = defaultdict(float)
    seasons: defaultdict[str, float] = defaultdict(float)
    while not is_stop.is_set():
        if (fix := fixes.get()) is None:
            continue
        storm, at = fix["storm"], datetime.fromisoformat(fix["at"])
        # A second fix is ignored even when the first did not count.
        is_repeat = latest.get(storm) == at
        latest[storm] = at
        if is_repeat or at.hour not in COUNTED_HOURS or fix["status"] not in COUNTED_STATUSES:
            continue
        season = storm.split()[-1]
        added = fix["wind_kn"] ** 2 / 10_000
        storms[storm] += added
        seasons[season] += added
        energy.put(
            {"storm": storm, "at": at, "storm_ace": storms[storm], "season_ace": seasons[season]}
        )
