# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report each month whose adjusted CO2 level beats every earlier one."""

from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    months = get_stream_interface("months")
    records = get_stream_interface("records")
    record: float | None = None
    while not is_stop.is_set():
        if (month := months.get()) is None:
            continue
        ppm = month["adjusted_ppm"]
        if record is None:
            record = ppm
        elif ppm > record:
            records.put({"month": month["month"], "adjusted_ppm": ppm, "margin_ppm": ppm - record})
            record = ppm
