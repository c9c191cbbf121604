# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any


def process_data(input_streams: dict[str, list[dict[str, Any]]]) -> dict[str, list[Any]]:
    windows = dict.fromkeys(
        (reading["incident_start"], reading["incident_end"])
        for reading in input_streams["readings"]
        if reading["incident_start"] and not reading["learning"]
    )
    return {"alarms": [{"start": start, "end": end} for start, end in windows]}
