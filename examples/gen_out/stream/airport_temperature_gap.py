# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Say which of two airports is warmer in each hour that both report."""

from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface


def compare(jfk: dict[str, Any], lga: dict[str, Any]) -> dict[str, Any]:
    gap = jfk["temp_f"] - lga["temp_f"]
    warmer = "neither"
    if gap != 0:
        warmer = "jfk" if gap > 0 else "lga"
    return {"at": jfk["at"], "warmer": warmer, "gap_f": abs(gap)}


def process_data(is_stop: Event) -> None:
    airports = {name: get_stream_interface(name) for name in ("jfk", "lga")}
    comparisons = get_stream_interface("comparisons")
    latest: dict[str, dict[str, Any]] = {}
    while not is_stop.is_set():
        for name, reports in airports.items():
            if (report := reports.get()) is None:
                continue
            latest[name] = report
            if len(latest) == 2 and latest["jfk"]["at"] == latest["lga"]["at"]:
                comparisons.put(compare(latest["jfk"], latest["lga"]))
