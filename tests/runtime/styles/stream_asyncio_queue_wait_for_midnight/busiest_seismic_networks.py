"""A run_in_executor producer fills an asyncio.Queue; wait_for closes each day at midnight."""

import asyncio
import time
from collections import Counter
from datetime import UTC, datetime, timedelta

from chainstream.stream import get_stream_interface

GRACE_S = 30


async def produce(inbox, is_stop):
    events = get_stream_interface("events")
    loop = asyncio.get_running_loop()
    try:
        while True:
            stopping = is_stop.is_set()
            event = await loop.run_in_executor(None, lambda: events.get(timeout=5))
            if event is not None:
                await inbox.put(event)
            elif stopping:
                return
    finally:
        inbox.put_nowait(None)


async def process_data(is_stop):
    out = get_stream_interface("busiest")
    inbox = asyncio.Queue()
    producer = asyncio.create_task(produce(inbox, is_stop))
    day, counts = None, Counter()

    def publish():
        for network, n in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:5]:
            out.put({"date": day.date().isoformat(), "network": network, "events": n})
        counts.clear()

    while True:
        wait = None
        if counts:
            wait = max(1, (day + timedelta(days=1)).timestamp() + GRACE_S - time.time())
        try:
            event = await asyncio.wait_for(inbox.get(), wait)
        except TimeoutError:
            publish()
            continue
        if event is None:
            break
        at = datetime.fromisoformat(event["at"]).astimezone(UTC)
        midnight = at.replace(hour=0, minute=0, second=0, microsecond=0)
        if midnight != day:
            publish()
            day = midnight
        counts[event["network"]] += 1
    publish()
    await producer
