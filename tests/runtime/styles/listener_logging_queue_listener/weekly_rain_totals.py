"""Log records carried by QueueHandler and QueueListener to a weekly buffering handler."""

import logging
import queue
from datetime import datetime, timedelta
from logging.handlers import BufferingHandler, QueueHandler, QueueListener

from chainstream import Agent, create_stream, get_stream


class WeekHandler(BufferingHandler):
    def __init__(self, out):
        super().__init__(capacity=7)
        self.out = out

    def shouldFlush(self, record):
        return record.day.weekday() == 6

    def flush(self):
        with self.lock:
            records, self.buffer = self.buffer, []
            if not records:
                return
            first = records[0].day
            self.out.add_item(
                {
                    "monday": (first - timedelta(days=first.weekday())).isoformat(),
                    "days": len(records),
                    "rain_mm": round(sum(record.mm for record in records), 3),
                    "wet_days": sum(record.mm >= 1 for record in records),
                }
            )


class RainDiary(Agent):
    def start(self):
        records = queue.Queue()
        self.weeks = WeekHandler(create_stream(self, "weeks"))
        self.listener = QueueListener(records, self.weeks)
        self.diary = logging.Logger("rain_diary", logging.INFO)
        self.diary.addHandler(QueueHandler(records))
        self.listener.start()
        get_stream(self, "days").for_each(self.on_day)

    def on_day(self, item):
        day = datetime.fromisoformat(item["day"])
        self.diary.info("rain", extra={"day": day, "mm": item["precip_mm"]})

    def stop(self):
        self.listener.stop()
        self.weeks.close()
