# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

SHORTEST_ABSENCE = 5  # minutes


def process_data(input_streams: dict[str, list[dict[str, Any]]]) -> dict[str, list[Any]]:
    readings = input_streams["readings"]
    changes, state = [], readings[0]["occupied"]
    for minute, reading in enumerate(readings):
        ahead = readings[minute : minute + SHORTEST_ABSENCE]
        occupied = any(each["occupied"] for each in ahead) if state else reading["occupied"]
        if occupied != state:
            state = occupied
            changes.append({"at": reading["at"], "occupied": state})
    return {"changes": changes}
