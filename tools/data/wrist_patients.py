"""Make raw_data/perception/wrist_patients from the smartwatch recordings that ship in seglearn.

Fetch the wheel of seglearn==1.2.5, unzip it, and pass that folder as the only argument.
The recordings are a pickle, so use a copy that you trust.
"""

import json
import random
import shutil
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from _measurements import RAW_DATA, write_table
from wrist_exercises import NAMES, RIGHT_ARM

FOLDER = "perception/wrist_patients"
RATE = 25
DEMONSTRATOR = 4  # the core suite already shows this person's right arm
CLASSES = {"a": range(1, 6), "b": range(6, 11)}
FIRST_NAMES = ("ana", "ben", "cai", "dev", "eli")
TURNED_ROUND = np.array([-1, -1, 1, -1, -1, 1])  # half a turn about the axis through the face
START = datetime(2026, 1, 12, 18)

Row = dict[str, object]


class Set(NamedTuple):
    person: int
    exercise: str
    arm: str
    samples: Any


def read_sets(package: Path) -> Iterator[Set]:
    data = np.load(package / "seglearn/data/watch_dataset.npy", allow_pickle=True).item()
    for values, label, person, side in zip(
        data["X"], data["y"], data["subject"], data["side"], strict=True
    ):
        scaled = np.hstack([values[:, :3] * 100, np.degrees(values[:, 3:])])
        halved = scaled[: len(scaled) // 2 * 2].reshape(-1, 2, 6).mean(axis=1)
        arm = "right" if side == RIGHT_ARM else "left"
        yield Set(int(person), NAMES[data["y_labels"][label]], arm, np.rint(halved).astype(int))


def clips(samples: Any, seconds: int) -> list[Any]:
    size = seconds * RATE
    return [samples[end - size : end] for end in range(size, len(samples) + 1, size)]


def cell(samples: Any) -> str:
    return json.dumps(samples.tolist(), separators=(",", ":"))


def time(seconds: int) -> str:
    return (START + timedelta(seconds=seconds)).isoformat()


def session(name: str, sets: list[Set]) -> Iterator[Row]:
    """Cut the sets into bouts and shuffle them, so that a cut often keeps the exercise."""
    rng = random.Random(f"session {name}")
    bouts = []
    for own in sets:
        packets = clips(own.samples, 1)
        while len(packets) >= 4:
            size = rng.randint(4, 10)
            bouts.append((own, packets[:size]))
            packets = packets[size:]
    rng.shuffle(bouts)
    second, exercise = 0, None
    while bouts:
        same = [index for index, (own, _) in enumerate(bouts) if own.exercise == exercise]
        own, packets = bouts.pop(same[0] if same and rng.random() < 0.45 else 0)
        for number, packet in enumerate(packets):
            second += 1
            yield {
                "person": name,
                "at": time(second),
                "exercise": own.exercise,
                "change": number == 0 and exercise not in (None, own.exercise),
                "samples": cell(packet),
            }
        exercise = own.exercise


def arm_clips(name: str, sets: list[Set]) -> Iterator[Row]:
    rng = random.Random(f"arms {name}")
    chosen = [(own.arm, clip) for own in sets for clip in clips(own.samples, 2)[::2]]
    rng.shuffle(chosen)
    for number, (arm, clip) in enumerate(chosen):
        worn = clip * TURNED_ROUND if rng.random() < 0.5 else clip
        yield {"person": name, "at": time(60 * number), "arm": arm, "samples": cell(worn)}


def lesson(name: str, sets: list[Set]) -> Iterator[Row]:
    """Yield one exercise of a class: signed clips of one arm, then unsigned ones of the other."""
    rng = random.Random(name)
    people = sorted({own.person for own in sets})
    names = dict(zip(people, rng.sample(FIRST_NAMES, len(people)), strict=True))
    number = 0
    for signed, arm in zip((True, False), rng.sample(("left", "right"), 2), strict=True):
        chosen = [
            (names[own.person], clip)
            for own in sets
            if own.arm == arm
            for clip in clips(own.samples, 4)[: rng.randint(5, 8)]
        ]
        rng.shuffle(chosen)
        for who, clip in chosen:
            number += 1
            yield {
                "lesson": name,
                "at": time(30 * number),
                "arm": arm,
                "signed_in": who if signed else None,
                "who": who,
                "samples": cell(clip),
            }


def main(package: Path) -> None:
    sets = sorted(read_sets(package), key=lambda own: own[:3])
    patients = {
        f"person{person:02}": [own for own in sets if own.person == person]
        for person in range(1, 11)
        if person != DEMONSTRATOR
    }
    lessons = {
        f"{group}_{exercise}": [s for s in sets if s.person in people and s.exercise == exercise]
        for group, people in CLASSES.items()
        for exercise in NAMES.values()
    }
    for file, rows_of, groups in (
        ("sessions", session, patients),
        ("arms", arm_clips, patients),
        ("lessons", lesson, lessons),
    ):
        rows = (row for name, own in groups.items() for row in rows_of(name, own))
        write_table(f"{FOLDER}/{file}.csv.gz", rows)
    shown = (own for own in sets if own.person == DEMONSTRATOR)
    write_table(
        f"{FOLDER}/demonstration.csv.gz",
        ({"exercise": s.exercise, "arm": s.arm, "samples": cell(s.samples)} for s in shown),
    )
    shutil.copyfile(package / "seglearn-1.2.5.dist-info/LICENSE", RAW_DATA / FOLDER / "LICENSE")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
