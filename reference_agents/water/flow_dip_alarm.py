# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from collections import deque
from statistics import median
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class FlowDipAlarm(Agent):
    def __init__(self) -> None:
        super().__init__("flow_dip_alarm")
        self.history: deque[float] = deque(maxlen=25)
        self.raised = False

    def start(self) -> None:
        get_stream(self, "readings").for_each(self.watch, create_stream(self, "alarm"))

    def watch(self, reading: Item) -> Item | None:
        change = None
        if len(self.history) == self.history.maxlen:
            usual = median(self.history)
            low = reading["flow"] < (usual if self.raised else 0.99 * usual)
            if low != self.raised:
                self.raised = low
                state = "raised" if low else "cleared"
                change = {"at": reading["at"], "state": state, "usual_flow": usual}
        self.history.append(reading["flow"])
        return change
