# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Send a gathering's headcount whenever a reply changes it."""

from collections import Counter, defaultdict
from datetime import datetime
from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface

Item = dict[str, Any]


def headcount(standing: dict[str, Item]) -> dict[str, int]:
    people: Counter[str] = Counter()
    for reply in standing.values():
        people[reply["answer"]] += 1 + (reply["extra"] or 0)
    return {"coming": people["yes"], "possible": people["maybe"]}


def given_at(reply: Item) -> datetime:
    return datetime.fromisoformat(reply["replied_at"])


def process_data(is_stop: Event) -> None:
    replies = get_stream_interface("replies")
    headcounts = get_stream_interface("headcounts")
    gatherings: dict[str, dict[str, Item]] = defaultdict(dict)
    while not is_stop.is_set():
        if (reply := replies.get()) is None:
            continue
        standing = gatherings[reply["gathering"]]
        old = standing.get(reply["guest"])
        if old and given_at(reply) <= given_at(old):
            continue
        before = headcount(standing)
        standing[reply["guest"]] = reply
        if (after := headcount(standing)) != before:
            headcounts.put({"at": reply["received_at"], "gathering": reply["gathering"], **after})
