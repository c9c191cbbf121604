# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Estimate LaGuardia's missing pressures from its neighbours or its own past."""

from datetime import datetime, timedelta
from functools import partial
from statistics import fmean
from typing import Any

from chainstream import Agent, create_stream, get_stream

NEIGHBOURS = ("ewr", "jfk")
LONGEST_COMPARISON = timedelta(hours=4)
LONGEST_HOLD = timedelta(hours=2)

Reading = tuple[datetime, float]


class FillMissingPressure(Agent):
    def start(self) -> None:
        self.latest: dict[str, Reading] = {}
        self.offsets: dict[str, Reading] = {}  # LaGuardia less the neighbour, when both last read
        self.stand_ins = create_stream(self, "stand_ins")
        for station in (*NEIGHBOURS, "lga"):
            get_stream(self, station).for_each(partial(self.note, station))

    def note(self, station: str, report: dict[str, Any]) -> None:
        at, pressure = datetime.fromisoformat(report["at"]), report["pressure_hpa"]
        if pressure is not None:
            self.latest[station] = (at, pressure)
        if station != "lga":
            return
        # LaGuardia comes last in a tie, so the neighbours' reports for this hour are in.
        if pressure is None:
            estimate, method = self.estimate(at)
            self.stand_ins.add_item({"at": at, "pressure_hpa": estimate, "method": method})
        else:
            for name, theirs in self.neighbours_at(at).items():
                self.offsets[name] = (at, pressure - theirs)

    def neighbours_at(self, hour: datetime) -> dict[str, float]:
        return {
            name: pressure
            for name, (at, pressure) in self.latest.items()
            if name in NEIGHBOURS and at == hour
        }

    def estimate(self, hour: datetime) -> tuple[float | None, str]:
        current = self.neighbours_at(hour)
        estimates = {
            name: current[name] + offset
            for name, (at, offset) in self.offsets.items()
            if name in current and hour - at <= LONGEST_COMPARISON
        }
        if estimates:
            method = "both" if len(estimates) == 2 else next(iter(estimates))
            return fmean(estimates.values()), method
        if "lga" in self.latest:
            at, pressure = self.latest["lga"]
            if hour - at <= LONGEST_HOLD:
                return pressure, "held"
        return None, "unknown"
