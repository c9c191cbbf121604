# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report storms that enter or leave a box in the Gulf of Mexico."""

from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    fixes = get_stream_interface("fixes")
    crossings = get_stream_interface("crossings")
    peaks: dict[str, int] = {}  # the highest wind of each storm that is inside
    while not is_stop.is_set():
        if (fix := fixes.get()) is None:
            continue
        storm, at, wind = fix["storm"], fix["at"], fix["wind_kn"]
        if 22 <= fix["lat"] <= 30 and -95 <= fix["lon"] <= -82:
            if storm not in peaks:
                crossings.put({"storm": storm, "at": at, "event": "enter", "wind_kn": wind})
            peaks[storm] = max(wind, peaks.get(storm, wind))
        elif storm in peaks:
            crossings.put({"storm": storm, "at": at, "event": "leave", "wind_kn": peaks.pop(storm)})
