# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from typing import Any

GRACE = timedelta(seconds=0.5)


def process_data(input_streams: dict[str, list[dict[str, Any]]]) -> dict[str, list[Any]]:
    return {
        "wake_ups": [
            {"start": row["word_start"], "end": datetime.fromisoformat(row["word_end"]) + GRACE}
            for row in input_streams["microphone"]
            if row["word_start"]
        ]
    }
