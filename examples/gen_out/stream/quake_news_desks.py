# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Send each seismic event to the news desk that wants it."""

from threading import Event

from chainstream.stream import get_stream_interface

WORLD_MAGNITUDE = 4.5
MIN_FELT = 2


def process_data(is_stop: Event) -> None:
    events = get_stream_interface("events")
    industry = get_stream_interface("industry")
    world = get_stream_interface("world")
    local = get_stream_interface("local")
    while not is_stop.is_set():
        if (event := events.get()) is None:
            continue
        if event["kind"] != "earthquake":
            industry.put({"id": event["id"], "kind": event["kind"]})
        elif event["magnitude"] >= WORLD_MAGNITUDE:
            world.put({"id": event["id"], "magnitude": event["magnitude"]})
        elif (event["felt"] or 0) >= MIN_FELT:
            local.put({"id": event["id"], "felt": event["felt"]})
