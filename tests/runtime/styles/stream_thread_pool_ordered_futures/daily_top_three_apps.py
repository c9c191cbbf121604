"""A thread pool ranks finished days, and a publisher task awaits the futures in order."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, time, timedelta
from queue import SimpleQueue

from chainstream.stream import get_stream_interface


def rank_day(day, stretches):
    totals = defaultdict(timedelta)
    for app, length in stretches:
        if app is not None:
            totals[app] += length
    minutes = {app: total // timedelta(minutes=1) for app, total in totals.items()}
    apps = sorted((app for app in minutes if minutes[app]), key=lambda app: (-minutes[app], app))
    return [
        {"day": day.isoformat(), "rank": rank, "app": app, "minutes": minutes[app]}
        for rank, app in enumerate(apps[:3], 1)
    ]


def publish(futures):
    out = get_stream_interface("top_apps")
    for future in iter(futures.get, None):
        for row in future.result():
            out.put(row)


def finished_days(is_stop):
    foreground = get_stream_interface("foreground")
    app, since, stretches = None, None, []
    while True:
        stopping = is_stop.is_set()
        change = foreground.get(timeout=2)
        if change is None:
            if stopping:
                break
            continue
        at = datetime.fromisoformat(change["at"])
        since = since or at
        while since.date() < at.date():
            midnight = datetime.combine(since.date() + timedelta(days=1), time.min, at.tzinfo)
            yield since.date(), [*stretches, (app, midnight - since)]
            since, stretches = midnight, []
        stretches.append((app, at - since))
        app, since = change["app"], at
    if since is not None:
        yield since.date(), stretches


def process_data(is_stop):
    futures = SimpleQueue()
    with ThreadPoolExecutor(max_workers=3) as pool:
        publisher = pool.submit(publish, futures)
        try:
            for day, stretches in finished_days(is_stop):
                futures.put(pool.submit(rank_day, day, stretches))
        finally:
            futures.put(None)
        publisher.result()
