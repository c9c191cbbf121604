# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Move to another router once it has been clearly the strongest for three scans."""

from threading import Event

from chainstream.stream import get_stream_interface

ROUTERS = [f"r{number}" for number in range(1, 8)]  # in the order that breaks ties
MIN_GAIN_DB = 6
SCANS_NEEDED = 3


def process_data(is_stop: Event) -> None:
    scans = get_stream_interface("scans")
    handovers = get_stream_interface("handovers")
    current: str | None = None
    rival: str | None = None
    run = 0
    while not is_stop.is_set():
        if (scan := scans.get()) is None:
            continue
        best = max(ROUTERS, key=lambda router: scan[router])
        current = current or best
        gain = scan[best] - scan[current]
        if gain < MIN_GAIN_DB:
            rival = None
            continue
        run = run + 1 if best == rival else 1
        rival = best
        if run == SCANS_NEEDED:
            handovers.put({"at": scan["at"], "old": current, "new": best, "gain_db": gain})
            current, rival = best, None
