# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

OPEN_FOR = timedelta(hours=1, minutes=30)
GRACE_S = 0.001  # lets a reading at the very moment of closing come first


class HourlyLog(Agent):
    def start(self) -> None:
        self.seen: set[tuple[str, datetime]] = set()
        self.hours: dict[tuple[str, datetime], list[float]] = {}
        self.hourly_log = create_stream(self, "hourly_log")
        self.too_late = create_stream(self, "too_late")
        get_stream(self, "climate").for_each(self.receive)

    def receive(self, message: dict[str, Any]) -> None:
        sensor, measured = message["sensor"], datetime.fromisoformat(message["measured_at"])
        if message["temp_c"] is None or (sensor, measured) in self.seen:
            return
        self.seen.add((sensor, measured))
        hour = measured.replace(minute=0)
        left = (hour + OPEN_FOR - datetime.fromisoformat(message["received_at"])).total_seconds()
        if left < 0:
            self.too_late.add_item(
                {"sensor": sensor, "measured_at": measured, "late_min": -left / 60}
            )
            return
        if (sensor, hour) not in self.hours:
            Timer(left + GRACE_S, self.close, [sensor, hour]).start()
        self.hours.setdefault((sensor, hour), []).append(message["temp_c"])

    def close(self, sensor: str, hour: datetime) -> None:
        temps = self.hours.pop((sensor, hour))
        summary = {"mean_c": sum(temps) / len(temps), "readings": len(temps)}
        self.hourly_log.add_item({"sensor": sensor, "hour": hour} | summary)

    def stop(self) -> None:
        for sensor, hour in list(self.hours):
            self.close(sensor, hour)
