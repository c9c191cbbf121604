# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report each ankle sample in which one axis shows a jolt."""

from threading import Event

from chainstream.stream import get_stream_interface

AXES = ("forward", "vertical", "sideways")  # in the order that breaks ties
JOLT_MILLI_G = 2000


def process_data(is_stop: Event) -> None:
    ankle = get_stream_interface("ankle")
    jolts = get_stream_interface("jolts")
    while not is_stop.is_set():
        if (sample := ankle.get()) is None:
            continue
        axis = max(AXES, key=lambda name: abs(sample[name]))
        if abs(sample[axis]) >= JOLT_MILLI_G:
            jolts.put({"n": sample["n"], "axis": axis, "milli_g": sample[axis]})
