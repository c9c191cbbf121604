"""Chained async generators, with a source that races each get against a stop task."""

import asyncio
from datetime import datetime, timedelta

from chainstream.stream import get_stream_interface


async def follow(stream, is_stop):
    stopped = asyncio.create_task(asyncio.to_thread(is_stop.wait))
    while not stopped.done():
        fetch = asyncio.create_task(asyncio.to_thread(stream.get, timeout=120))
        await asyncio.wait({fetch, stopped}, return_when=asyncio.FIRST_COMPLETED)
        # A get that is under way may still take an item, so it is never abandoned.
        if (item := await fetch) is not None:
            yield item
    while (item := stream.get(timeout=0)) is not None:
        yield item


async def by_week(days):
    monday, amounts = None, []
    async for item in days:
        day = datetime.fromisoformat(item["day"])
        monday = day - timedelta(days=day.weekday())
        amounts.append(item["precip_mm"])
        if day.weekday() == 6:
            yield monday, amounts
            amounts = []
    if amounts:
        yield monday, amounts


async def process_data(is_stop):
    out = get_stream_interface("weeks")
    async for monday, amounts in by_week(follow(get_stream_interface("days"), is_stop)):
        out.put(
            {
                "monday": monday.isoformat(),
                "days": len(amounts),
                "rain_mm": sum(amounts),
                "wet_days": sum(mm >= 1 for mm in amounts),
            }
        )
