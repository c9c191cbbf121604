# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Announce each storm once, at its first fix as a hurricane."""

from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    fixes = get_stream_interface("fixes")
    hurricanes = get_stream_interface("hurricanes")
    announced: set[str] = set()
    while not is_stop.is_set():
        if (fix := fixes.get()) is None:
            continue
        if fix["status"] == "hurricane" and fix["storm"] not in announced:
            announced.add(fix["storm"])
            hurricanes.put({"storm": fix["storm"], "at": fix["at"], "wind_kn": fix["wind_kn"]})
