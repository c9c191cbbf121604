# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""List the three apps that were on the screen longest each day."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface

Item = dict[str, Any]


def top_three(day: date, seconds: dict[str, float]) -> list[Item]:
    minutes = {app: int(total // 60) for app, total in seconds.items() if total >= 60}
    ranked = sorted(minutes, key=lambda app: (-minutes[app], app))
    return [
        {"day": day.isoformat(), "rank": rank, "app": app, "minutes": minutes[app]}
        for rank, app in enumerate(ranked[:3], 1)
    ]


def process_data(is_stop: Event) -> None:
    foreground = get_stream_interface("foreground")
    top_apps = get_stream_interface("top_apps")
    seconds: dict[str, float] = defaultdict(float)
    app = since = None
    while not is_stop.is_set():
        if (change := foreground.get()) is None:
            continue
        at = datetime.fromisoformat(change["at"])
        while since and since < at:
            midnight = datetime.combine(since.date() + timedelta(days=1), time())
            until = min(at, midnight)
            if app:
                seconds[app] += (until - since).total_seconds()
            if until == midnight:
                for row in top_three(since.date(), seconds):
                    top_apps.put(row)
                seconds.clear()
            since = until
        app, since = change["app"], at
    if since:
        for row in top_three(since.date(), seconds):
            top_apps.put(row)
