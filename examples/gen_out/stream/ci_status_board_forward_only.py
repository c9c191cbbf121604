# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Pass on only the webhooks that take their run further."""

from threading import Event

from chainstream.stream import get_stream_interface

STAGES = ("queued", "in_progress", "completed")


def process_data(is_stop: Event) -> None:
    ci_events = get_stream_interface("ci_events")
    board_updates = get_stream_interface("board_updates")
    furthest: dict[tuple[str, int], tuple[int, int]] = {}
    while not is_stop.is_set():
        if (event := ci_events.get()) is None:
            continue
        run = event["repo"], event["run"]
        progress = event["attempt"], STAGES.index(event["status"])
        if progress > furthest.get(run, (0, 0)):
            furthest[run] = progress
            board_updates.put({**event, "state": event["conclusion"] or event["status"]})
