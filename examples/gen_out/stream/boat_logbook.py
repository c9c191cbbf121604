# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Log each fix in knots, feet and compass points."""

from threading import Event

from chainstream.stream import get_stream_interface

POINTS = (
    *("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE"),
    *("S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"),
)


def process_data(is_stop: Event) -> None:
    boat = get_stream_interface("boat")
    logbook = get_stream_interface("logbook")
    while not is_stop.is_set():
        if (fix := boat.get()) is None:
            continue
        entry = {"at": fix["at"], "knots": None, "heading": None, "depth_ft": None}
        if fix["speed"]:
            entry["knots"] = fix["speed"] * 3600 / 1852
        if fix["speed"] != 0 and fix["track"] is not None:
            # Not round(), which would send half of the ties anticlockwise.
            entry["heading"] = POINTS[int(fix["track"] / 22.5 + 0.5) % 16]
        if fix["depth"] is not None:
            entry["depth_ft"] = fix["depth"] / 0.3048
        logbook.put(entry)
