"""Non-blocking drains, with a jittered exponential back-off on is_stop.wait while idle."""

import random
from collections import defaultdict
from datetime import datetime

from chainstream.stream import get_stream_interface

MIN_PAUSE_S = 0.05
MAX_PAUSE_S = 120


def headcount(guests):
    return tuple(
        sum(1 + (reply["extra"] or 0) for reply in guests.values() if reply["answer"] == answer)
        for answer in ("yes", "maybe")
    )


def given(reply):
    return datetime.fromisoformat(reply["replied_at"])


def process_data(is_stop):
    replies = get_stream_interface("replies")
    out = get_stream_interface("headcounts")
    gatherings = defaultdict(dict)

    def take(reply):
        guests = gatherings[reply["gathering"]]
        standing = guests.get(reply["guest"])
        if standing is not None and given(reply) <= given(standing):
            return
        before = headcount(guests)
        guests[reply["guest"]] = reply
        coming, possible = headcount(guests)
        if (coming, possible) != before:
            out.put(
                {
                    "at": reply["received_at"],
                    "gathering": reply["gathering"],
                    "coming": coming,
                    "possible": possible,
                }
            )

    pause, stopping = MIN_PAUSE_S, False
    while not stopping:
        stopping = is_stop.wait(pause * random.uniform(0.5, 1))
        pause = min(2 * pause, MAX_PAUSE_S)
        while (reply := replies.get(timeout=0)) is not None:
            take(reply)
            pause = MIN_PAUSE_S
