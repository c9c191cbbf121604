# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from typing import Any

NEAR = timedelta(hours=3)


def process_data(input_streams: dict[str, list[dict[str, Any]]]) -> dict[str, list[Any]]:
    readings = input_streams["readings"]
    marked = [datetime.fromisoformat(each["at"]) for each in readings if each["anomaly"]]
    decisions = []
    for at in (each["at"] for each in readings if each["alert"]):
        real = any(abs(moment - datetime.fromisoformat(at)) <= NEAR for moment in marked)
        decisions.append({"at": at, "action": "page" if real else "dismiss"})
    return {"decisions": decisions}
