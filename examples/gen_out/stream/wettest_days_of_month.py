# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""List each month's three wettest days with their share of its rain."""

from datetime import datetime, timedelta
from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    days = get_stream_interface("days")
    wettest = get_stream_interface("wettest")
    rain: dict[str, float] = {}  # this month's rainy days, earliest first

    def close_month() -> None:
        total = sum(rain.values())
        # The sort is stable, so the earlier of two equal days stays ahead.
        ranked = sorted(rain.items(), key=lambda pair: -pair[1])
        for rank, (day, mm) in enumerate(ranked[:3], start=1):
            share = 100 * mm / total
            wettest.put({"day": day, "rank": rank, "precip_mm": mm, "share_percent": share})
        rain.clear()

    while not is_stop.is_set():
        if (weather := days.get()) is None:
            continue
        if weather["precip_mm"] > 0:
            rain[weather["day"]] = weather["precip_mm"]
        # No day is absent, so the month's last day always comes to close it.
        if (datetime.fromisoformat(weather["day"]) + timedelta(days=1)).day == 1:
            close_month()
    close_month()
