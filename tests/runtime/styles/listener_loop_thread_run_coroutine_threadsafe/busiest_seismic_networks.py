"""An event loop in a thread, fed by run_coroutine_threadsafe, with call_later closing days."""

import asyncio
import threading
from collections import Counter
from datetime import UTC, datetime, time, timedelta

from chainstream import Agent, create_stream, get_stream

AFTER_MIDNIGHT = timedelta(days=1, seconds=30)


class BusiestNetworks(Agent):
    def start(self):
        self.out = create_stream(self, "busiest")
        self.counts = {}
        self.timers = {}
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        get_stream(self, "events").for_each(lambda event: self.call(self.count(event)))

    def call(self, coroutine):
        asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    async def count(self, event):
        day = datetime.fromisoformat(event["at"]).astimezone(UTC).date()
        if day not in self.counts:
            self.counts[day] = Counter()
            delay = datetime.combine(day, time.min, UTC) + AFTER_MIDNIGHT - datetime.now(UTC)
            self.timers[day] = self.loop.call_later(delay.total_seconds(), self.close_day, day)
        self.counts[day][event["network"]] += 1

    def close_day(self, day):
        self.timers.pop(day).cancel()
        ranked = sorted(self.counts.pop(day).items(), key=lambda pair: (-pair[1], pair[0]))
        for network, events in ranked[:5]:
            self.out.add_item({"date": day.isoformat(), "network": network, "events": events})

    async def close_remaining(self):
        for day in sorted(self.counts):
            self.close_day(day)

    def stop(self):
        self.call(self.close_remaining())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()
