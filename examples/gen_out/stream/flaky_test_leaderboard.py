# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Send the three flakiest tests whenever their names or order change."""

from collections import Counter, defaultdict
from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    ci_events = get_stream_interface("ci_events")
    leaderboard = get_stream_interface("leaderboard")
    failed: dict[tuple[str, int], set[str]] = defaultdict(set)
    closed: set[tuple[str, int]] = set()
    points: Counter[str] = Counter()
    leaders: list[str] = []
    while not is_stop.is_set():
        if (event := ci_events.get()) is None:
            continue
        run = event["repo"], event["run"]
        if run in closed:
            continue
        failed[run].update(event["failed_tests"])
        if event["conclusion"] == "success":
            closed.add(run)
            points.update(failed.pop(run))
            top = sorted(points, key=lambda test: (-points[test], test))[:3]
            if top != leaders:
                leaders = top
                scores = [points[test] for test in top]
                leaderboard.put({"at": event["received_at"], "tests": top, "points": scores})
