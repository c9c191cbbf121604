# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Raise an alarm when the heart races, and give the all-clear when it calms."""

from threading import Event

from chainstream.stream import get_stream_interface

RACING_BPM = 108
RACING_BEATS = 3
CALM_BPM = 104
CALM_BEATS = 4


def process_data(is_stop: Event) -> None:
    beats = get_stream_interface("beats")
    alarms = get_stream_interface("alarms")
    all_clears = get_stream_interface("all_clears")
    raised = False
    racing_run = calm_run = peak = 0
    while not is_stop.is_set():
        if (beat := beats.get()) is None:
            continue
        bpm = beat["bpm"]
        racing_run = racing_run + 1 if bpm >= RACING_BPM else 0
        calm_run = calm_run + 1 if bpm < CALM_BPM else 0
        # The peak includes the quick beats that lead up to the alarm.
        peak = max(peak, bpm) if raised or racing_run else 0
        if not raised and racing_run == RACING_BEATS:
            raised = True
            alarms.put({"at": beat["at"], "bpm": bpm})
        elif raised and calm_run == CALM_BEATS:
            all_clears.put({"at": beat["at"], "peak_bpm": peak})
            raised, peak = False, 0
