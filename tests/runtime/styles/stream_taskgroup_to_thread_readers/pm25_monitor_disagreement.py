"""An asyncio.TaskGroup of two readers, each awaiting get through asyncio.to_thread."""

import asyncio
from decimal import Decimal

from chainstream.stream import get_stream_interface


async def process_data(is_stop):
    out = get_stream_interface("disagreements")
    days = {}

    def note(name, item):
        values = days.setdefault(item["day"], {})
        values[name] = Decimal(str(item["pm25"]))
        if len(values) < 2:
            return
        del days[item["day"]]
        trusted = values["filter"]
        if trusted:
            error = 100 * (values["continuous"] - trusted) / trusted
            if abs(error) > 10:
                out.put({"day": item["day"], "error_percent": float(error)})

    async def read(name):
        stream = get_stream_interface(name)
        while True:
            stopping = is_stop.is_set()
            item = await asyncio.to_thread(stream.get, timeout=0 if stopping else 60)
            if item is not None:
                note(name, item)
            elif stopping:
                return

    async with asyncio.TaskGroup() as group:
        group.create_task(read("continuous"))
        group.create_task(read("filter"))
