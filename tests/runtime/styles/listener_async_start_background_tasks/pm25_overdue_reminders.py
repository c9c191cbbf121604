"""An async start() whose background tasks wait on asyncio queues under asyncio.timeout."""

import asyncio
import time
from datetime import UTC, datetime
from functools import partial

from chainstream import Agent, create_stream, get_stream

HOUR = 3600
ALLOWED = {"continuous": 36 * HOUR, "filter": 84 * HOUR}
REPEAT = 48 * HOUR


def seconds(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def iso(stamp):
    return datetime.fromtimestamp(stamp, UTC).replace(tzinfo=None).isoformat()


class OverdueNag(Agent):
    async def start(self):
        self.out = create_stream(self, "reminders")
        self.loop = asyncio.get_running_loop()
        self.tasks = []
        for name in ALLOWED:
            inbox = asyncio.Queue()
            self.tasks.append(asyncio.create_task(self.watch(name, inbox)))
            get_stream(self, name).for_each(partial(self.on_value, inbox))

    def on_value(self, inbox, value):
        self.loop.call_soon_threadsafe(inbox.put_nowait, seconds(value["day"]))

    async def watch(self, name, inbox):
        # Reminders fall at noon, so they never tie with a value or with the end of the run.
        latest = await inbox.get()
        sent = 0
        while True:
            due = latest + ALLOWED[name] + sent * REPEAT
            try:
                async with asyncio.timeout(due - time.time()):
                    latest = await inbox.get()
                sent = 0
            except TimeoutError:
                sent += 1
                self.out.add_item({"instrument": name, "at": iso(due), "number": sent})

    async def stop(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
