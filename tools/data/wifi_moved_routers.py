"""Make raw_data/perception/wifi_moved_routers from the measurements in raw_data/wifi_rooms."""

import random
from collections import deque
from collections.abc import Iterator
from datetime import datetime, timedelta

from _measurements import write_table
from wifi_walks import ROOMS, ROUTERS, SCANS_PER_VISIT, Scan, split_scans

WALKS = 15
SHIFT_DB = (5, 10)
SCANS_BETWEEN_MOVES = (12, 32)
DEADLINE_SCANS = 8


def walk(name: str, unused: dict[str, deque[Scan]]) -> Iterator[dict[str, object]]:
    rng = random.Random(f"moved {name}")
    scans, room = [], None
    while rooms := [other for other in ROOMS if unused[other] and other != room]:
        room = rng.choices(rooms, [len(unused[other]) for other in rooms])[0]
        size = min(rng.choice(SCANS_PER_VISIT), len(unused[room]))
        scans += [unused[room].popleft() for _ in range(size)]
    shifts = dict.fromkeys(ROUTERS, 0)
    next_move = rng.randint(*SCANS_BETWEEN_MOVES)
    for number, scan in enumerate(scans):
        moved = None
        if number == next_move < len(scans) - DEADLINE_SCANS:
            moved = rng.choice(ROUTERS)
            shift = rng.choice((-1, 1)) * rng.randint(*SHIFT_DB)
            shifts[moved] += -shift if shift * shifts[moved] > 0 else shift
            next_move += rng.randint(*SCANS_BETWEEN_MOVES)
        at = datetime(2026, 2, 10, 18) + timedelta(seconds=10 * number)
        levels = {router: int(scan[router]) + shifts[router] for router in ROUTERS}
        yield {"walk": name, "at": at.isoformat(), **levels, "moved": moved}


def main() -> None:
    rows = [row for name, blocks in split_scans(WALKS) for row in walk(name, blocks)]
    write_table("perception/wifi_moved_routers/walks.csv.gz", rows)


if __name__ == "__main__":
    main()
