# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any


def process_data(input_streams: dict[str, list[dict[str, Any]]]) -> dict[str, list[Any]]:
    bouts, counted = [], 0
    for packet in input_streams["packets"]:
        if packet["event_at"]:
            bouts.append({"ended": packet["event_at"], "steps": packet["steps"] - counted})
            counted = packet["steps"]
    return {"bouts": bouts}
