# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any


def process_data(input_streams: dict[str, list[dict[str, Any]]]) -> dict[str, list[Any]]:
    packets = input_streams["packets"]
    return {"moves": [{"at": each["event_at"]} for each in packets if each["event_at"]]}
