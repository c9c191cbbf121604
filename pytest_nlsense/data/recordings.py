"""Assign rows to recordings, and recordings to the practice and test splits."""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import PurePath
from typing import Any

from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.tasks.suites import Split
from pytest_nlsense.tasks.task import Recordings

_SUFFIX = re.compile(r"\.[a-z]\w*(\.gz)?$", re.IGNORECASE)


def names_of_files(paths: Sequence[str]) -> list[str]:
    """Name each file by the part of its path that tells it from the others, without the suffix."""
    parts = [PurePath(_SUFFIX.sub("", path)).parts for path in paths]
    if len(set(parts)) == 1:
        return [each[-1] for each in parts]
    start = len(PurePath(os.path.commonpath([os.path.dirname(path) for path in paths])).parts)
    # In walk1/gyro.csv and walk2/gyro.csv, the folder is the recording.
    end = -1 if len({each[-1] for each in parts}) == 1 else None
    return ["/".join(each[start:end]) or each[-1] for each in parts]


def group_expected(
    output: str, items: Sequence[Any], by: str, found: Collection[str]
) -> dict[str, list[Any]]:
    """Group an output's written-out items by the recording that each names under the key `by`."""
    groups: dict[str, list[Any]] = {name: [] for name in found}
    for number, item in enumerate(items, 1):
        if not isinstance(item, dict) or by not in item:
            raise TaskError(
                f"output {output!r}: expected item {number} does not name its recording. "
                f"Add the key {by!r} to every item."
            )
        name = str(item[by])
        if name not in found and by == "file":
            name = _SUFFIX.sub("", name)
        if name not in found:
            raise TaskError(
                f"output {output!r}: expected item {number} names the recording {name!r}, which "
                f"the data lacks. {did_you_mean(name, sorted(found), 'recordings')}"
            )
        groups[name].append({key: value for key, value in item.items() if key != by})
    return groups


def names_in_split(recordings: Recordings, found: Collection[str], split: Split) -> list[str]:
    """Return the sorted names of a split's recordings, given those that the data has."""
    practice = set()
    for name in recordings.practice:
        if name not in found and recordings.by == "file":
            name = _SUFFIX.sub("", name)
        if name not in found:
            hint = did_you_mean(name, sorted(found), "recordings")
            raise TaskError(f"`recordings.practice` names {name!r}, which the data lacks. {hint}")
        practice.add(name)
    if names := sorted(practice if split == "practice" else set(found) - practice):
        return names
    raise TaskError(
        "Every recording is in `recordings.practice`, so there is none to test on. "
        "Take some out of that list, or run with --nlsense-split practice."
    )
