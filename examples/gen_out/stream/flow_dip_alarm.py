# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Raise an alarm when the flow dips below its usual level, and clear it after."""

from collections import deque
from statistics import median
from threading import Event

from chainstream.stream import get_stream_interface

HISTORY = 25
DIP_SHARE = 0.99


def process_data(is_stop: Event) -> None:
    readings = get_stream_interface("readings")
    alarm = get_stream_interface("alarm")
    history: deque[float] = deque(maxlen=HISTORY)
    raised = False
    while not is_stop.is_set():
        if (reading := readings.get()) is None:
            continue
        flow = reading["flow"]
        if len(history) == HISTORY:
            usual = median(history)
            in_dip = flow < (usual if raised else usual * DIP_SHARE)
            if in_dip != raised:
                raised = in_dip
                state = "raised" if raised else "cleared"
                alarm.put({"at": reading["at"], "state": state, "usual_flow": usual})
        history.append(flow)
