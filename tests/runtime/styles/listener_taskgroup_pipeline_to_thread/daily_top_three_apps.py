"""A three-stage asyncio.TaskGroup pipeline that reads and writes through to_thread."""

import asyncio
import queue
import threading
from collections import defaultdict
from datetime import datetime, timedelta

from chainstream import Agent, create_stream, get_stream


class TopApps(Agent):
    def start(self):
        self.out = create_stream(self, "top_apps")
        self.inbox = queue.Queue()
        self.thread = threading.Thread(target=lambda: asyncio.run(self.main()), daemon=True)
        self.thread.start()
        get_stream(self, "foreground").for_each(self.inbox.put)

    async def main(self):
        stretches, days = asyncio.Queue(maxsize=8), asyncio.Queue(maxsize=2)
        async with asyncio.TaskGroup() as group:
            group.create_task(self.cut(stretches))
            group.create_task(self.add_up(stretches, days))
            group.create_task(self.rank(days))

    async def cut(self, stretches):
        since = app = None
        while (item := await asyncio.to_thread(self.inbox.get)) is not None:
            at = datetime.fromisoformat(item["at"])
            while since is not None and since < at:
                midnight = since.replace(hour=0, minute=0, second=0, microsecond=0)
                until = min(at, midnight + timedelta(days=1))
                await stretches.put((since.date(), app, until - since))
                since = until
            since, app = at, item["app"]
        await stretches.put(None)

    async def add_up(self, stretches, days):
        today, totals = None, {}
        while (stretch := await stretches.get()) is not None:
            day, app, length = stretch
            if day != today:
                await days.put((today, totals))
                today, totals = day, defaultdict(timedelta)
            if app is not None:
                totals[app] += length
        await days.put((today, totals))
        await days.put(None)

    async def rank(self, days):
        while (finished := await days.get()) is not None:
            day, totals = finished
            minutes = {app: total // timedelta(minutes=1) for app, total in totals.items()}
            listed = sorted((a for a in minutes if minutes[a]), key=lambda a: (-minutes[a], a))
            for rank, app in enumerate(listed[:3], start=1):
                row = {"day": day.isoformat(), "rank": rank, "app": app, "minutes": minutes[app]}
                await asyncio.to_thread(self.out.add_item, row)

    def stop(self):
        self.inbox.put(None)
        self.thread.join()
