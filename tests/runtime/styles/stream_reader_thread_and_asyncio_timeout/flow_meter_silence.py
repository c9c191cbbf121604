"""A reader thread feeds the loop with call_soon_threadsafe; asyncio.timeout spots silences."""

import asyncio
import threading
import time
from datetime import datetime, timedelta

from chainstream.stream import get_stream_interface

LIMIT = timedelta(minutes=90)


async def process_data(is_stop):
    readings = get_stream_interface("readings")
    warnings = get_stream_interface("warnings")
    loop = asyncio.get_running_loop()
    inbox = asyncio.Queue()

    def read():
        try:
            while not is_stop.is_set():
                if (item := readings.get(timeout=30)) is not None:
                    loop.call_soon_threadsafe(inbox.put_nowait, item)
        finally:
            loop.call_soon_threadsafe(inbox.put_nowait, None)

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    latest = await inbox.get()
    while latest is not None:
        due = datetime.fromisoformat(latest["at"]) + LIMIT
        try:
            async with asyncio.timeout(due.timestamp() - time.time()):
                latest = await inbox.get()
        except TimeoutError:
            warnings.put({"at": due.isoformat(), "last_flow": latest["flow"]})
            latest = await inbox.get()
    reader.join()
