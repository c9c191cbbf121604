"""Threadless asyncio: a sleeping poller re-arms one loop.call_at handle for each storm."""

import asyncio
import time
from datetime import datetime, timedelta

from chainstream.stream import get_stream_interface

QUIET = timedelta(hours=9)


def when(fix):
    return datetime.fromisoformat(fix["at"])


async def process_data(is_stop):
    fixes = get_stream_interface("fixes")
    reports = get_stream_interface("reports")
    loop = asyncio.get_running_loop()
    tracks, handles = {}, {}

    def close(storm):
        del handles[storm]
        track = tracks.pop(storm)
        peak = max(track, key=lambda fix: fix["wind_kn"])
        reports.put(
            {
                "storm": storm,
                "closed_at": (when(track[-1]) + QUIET).isoformat(),
                "hours_tracked": (when(track[-1]) - when(track[0])) / timedelta(hours=1),
                "peak_wind_kn": peak["wind_kn"],
                "peak_at": peak["at"],
                "lowest_pressure_hpa": min(fix["pressure_hpa"] for fix in track),
                "last_status": track[-1]["status"],
            }
        )

    while not is_stop.is_set():
        while (fix := fixes.get(timeout=0)) is not None:
            storm = fix["storm"]
            tracks.setdefault(storm, []).append(fix)
            if storm in handles:
                handles[storm].cancel()
            remaining = (when(fix) + QUIET).timestamp() - time.time()
            handles[storm] = loop.call_at(loop.time() + remaining, close, storm)
        await asyncio.sleep(60)
    for handle in handles.values():
        handle.cancel()
