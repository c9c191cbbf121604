# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections.abc import Iterable, Iterator
from typing import Any


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    for stream, item in events:
        if stream == "words" and item["stranger"]:
            yield "alerts", {"at": item["at"]}
