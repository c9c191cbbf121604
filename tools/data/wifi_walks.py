"""Make raw_data/perception/wifi_walks from the measurements in raw_data/wifi_rooms."""

import random
from collections import deque
from collections.abc import Iterator
from datetime import datetime, timedelta

from _measurements import RAW_DATA, read_table, write_table

ROOMS = ("bedroom", "kitchen", "lounge", "study")
ROUTERS = tuple(f"r{number}" for number in range(1, 8))
WALKS = 12
ROUTERS_ON = 2
SCANS_PER_VISIT = (2, 3, 3, 4, 5, 6, 7, 9, 12, 15)
MAX_OFFSET_DB = 6

Scan = dict[str, str]


def walk(name: str, unused: dict[str, deque[Scan]]) -> Iterator[dict[str, object]]:
    """Yield the scans of a walk that ends when it enters a room whose scans have run out."""
    rng = random.Random(name)
    heard = rng.sample(ROUTERS, ROUTERS_ON)
    offset = rng.randint(-MAX_OFFSET_DB, MAX_OFFSET_DB)
    now, room = datetime(2026, 2, 9, 18), rng.choice(ROOMS)
    while unused[room]:
        for _ in range(min(rng.choice(SCANS_PER_VISIT), len(unused[room]))):
            scan = unused[room].popleft()
            levels = {each: int(scan[each]) + offset if each in heard else None for each in ROUTERS}
            yield {"walk": name, "at": now.isoformat(), "room": room, **levels}
            now += timedelta(seconds=10)
        others = [other for other in ROOMS if other != room]
        room = rng.choices(others, [len(unused[other]) + 1 for other in others])[0]


def split_scans(walks: int) -> Iterator[tuple[str, dict[str, deque[Scan]]]]:
    """Yield each walk's name, and its share of each room's scans."""
    scans = read_table(RAW_DATA / "wifi_rooms/scans.csv")
    by_room = {room: [scan for scan in scans if scan["room"] == room] for room in ROOMS}
    for number in range(walks):
        # Neighbouring measurements are alike, so each walk takes a block of its own.
        blocks = {
            room: deque(own[len(own) * number // walks : len(own) * (number + 1) // walks])
            for room, own in by_room.items()
        }
        yield f"walk{number + 1:02}", blocks


def main() -> None:
    rows = [row for name, blocks in split_scans(WALKS) for row in walk(name, blocks)]
    write_table("perception/wifi_walks/walks.csv", rows)


if __name__ == "__main__":
    main()
