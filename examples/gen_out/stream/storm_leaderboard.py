# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Send the board of the week's three strongest storms whenever it changes."""

from collections import defaultdict, deque
from datetime import UTC, datetime, timedelta
from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface

WEEK = timedelta(days=7)
MIN_WIND_KN = 35


def strongest(fixes: deque[dict[str, Any]]) -> list[str]:
    winds: defaultdict[str, list[int]] = defaultdict(list)
    pressures: defaultdict[str, list[int]] = defaultdict(list)
    for fix in fixes:
        if fix["wind_kn"] >= MIN_WIND_KN:
            winds[fix["storm"]].append(fix["wind_kn"])
            pressures[fix["storm"]].append(fix["pressure_hpa"])
    return sorted(winds, key=lambda storm: (-max(winds[storm]), min(pressures[storm]), storm))[:3]


def process_data(is_stop: Event) -> None:
    fixes = get_stream_interface("fixes")
    boards = get_stream_interface("boards")
    recent: deque[dict[str, Any]] = deque()
    board: list[str] = []
    pending: datetime | None = None

    def update(at: datetime) -> None:
        nonlocal board
        while at - datetime.fromisoformat(recent[0]["at"]) >= WEEK:
            recent.popleft()
        if (storms := strongest(recent)) != board:
            board = storms
            boards.put({"at": at, "storms": storms})

    while not is_stop.is_set():
        fix = fixes.get()
        now = datetime.now(UTC) if fix is None else datetime.fromisoformat(fix["at"])
        # Once the clock has moved on, all the fixes with that time are in.
        if pending is not None and now > pending:
            update(pending)
            pending = None
        if fix is not None:
            recent.append(fix)
            pending = now
    if pending is not None:
        update(pending)
