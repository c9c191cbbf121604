"""Putting times into a time zone, through both changes of daylight-saving time."""

import re
from datetime import UTC, date, datetime, time, timezone, tzinfo
from functools import cache
from itertools import groupby, pairwise
from operator import sub
from typing import Any

from pytest_nlsense.data.column import Column
from pytest_nlsense.data.dates import fixed_offset
from pytest_nlsense.errors import TaskError, nearest

# An hour less the gap between readings: half-hourly ones step back by 30 minutes.
_STEP_BACK = (25 * 60, 65 * 60)
_HALF_A_YEAR = 183 * 86400


def zone_named(name: str) -> tzinfo:
    """The zone for a `timezone` key: an IANA name, `UTC`, or an offset such as `+01:00`."""
    if name.upper() in ("UTC", "Z"):
        return UTC
    import zoneinfo

    try:
        if offset := re.fullmatch(r"(?:UTC|GMT)?([-+]\d\d?(?::?[0-5]\d)?)", name):
            return fixed_offset(offset[1])
        return zoneinfo.ZoneInfo(name)
    except (ValueError, OSError, zoneinfo.ZoneInfoNotFoundError):
        names = sorted(zoneinfo.available_timezones())
        cities = [each for each in names if each.lower().endswith(f"/{name.lower()}")]
        close = cities[0] if cities else nearest(name, names)
        hint = (
            f"Did you mean {close!r}?" if close else "Use a name such as Europe/Berlin, or +01:00."
        )
        raise TaskError(f"`timezone: {name}` is not a time zone. {hint}") from None


def localise(moments: list[Any], zone: tzinfo, column: Column) -> list[Any]:
    """Times with an offset are converted to `zone`; the others are read on its clocks."""

    @cache
    def steady(day: date) -> bool:
        edges = (time.min, time.min.replace(fold=1), time.max, time.max.replace(fold=1))
        return len({zone.utcoffset(datetime.combine(day, edge)) for edge in edges}) == 1

    placed: list[Any] = []
    twice = []
    for index, moment in enumerate(moments):
        if moment is None:
            placed.append(None)
        elif moment.tzinfo is not None:
            try:
                placed.append(moment.astimezone(zone))
            except OverflowError:
                raise column.fault(index, "is out of range. List it under `missing`.") from None
        elif steady(moment.date()):
            placed.append(datetime.combine(moment, moment.time(), zone))
        else:
            local = datetime.combine(moment, moment.time(), zone)
            before, after = zone.utcoffset(moment), zone.utcoffset(moment.replace(fold=1))
            assert before is not None and after is not None
            if before > after:
                twice.append(index)
            elif before < after:
                # Where clocks change at midnight, a bare date means the start of that day.
                if moment.time() != time():
                    raise column.fault(index, _skipped(zone, timezone(before)))
                local = local.astimezone(UTC).astimezone(zone)
            placed.append(local)
    if twice:
        _settle_repeats(moments, placed, twice, column)
    return placed


def warn_of_repeated_hour(column: Column, seconds: list[float]) -> None:
    """Warn once if times with no zone step back as clocks do, in a file that is else in order."""
    start = 0
    for part in column.parts:
        size = len(part.every_cell if part.kept is None else part.kept)
        if (row := _clocks_go_back(seconds[start : start + size])) is not None:
            column.warn(
                start + row,
                "is out of order by up to an hour, as when daylight-saving time ends, so the two "
                "passes through that hour are sorted together. Give the field a `timezone`, such "
                "as Europe/Berlin (`timezone: UTC` if the clocks did not change).",
            )
            return
        start += size


def _clocks_go_back(seconds: list[float]) -> int | None:
    steps = list(map(sub, seconds[1:], seconds))
    forward, back = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    if max(forward, back) < 2 * min(forward, back):
        return None
    sign = 1 if forward > back else -1  # the newest row may come first
    rows = [row for row, step in enumerate(steps, 1) if step * sign < 0]
    hourlong = all(_STEP_BACK[0] <= abs(steps[row - 1]) <= _STEP_BACK[1] for row in rows)
    yearly = all(abs(seconds[b] - seconds[a]) > _HALF_A_YEAR for a, b in pairwise(rows))
    return rows[0] if rows and hourlong and yearly else None


def _skipped(zone: tzinfo, winter: tzinfo) -> str:
    return (
        f"never happened in {zone}: the clocks went forward over it. If the device keeps one "
        f'offset all year, give that, as in `timezone: "{str(winter)[3:] or "UTC"}"`.'
    )


def _settle_repeats(
    moments: list[Any], placed: list[Any], twice: list[int], column: Column
) -> None:
    """Tell the two passes through an hour that the clocks repeat apart, by the rows' order."""
    rows = [index for index, moment in enumerate(moments) if moment and not moment.tzinfo]
    steps = [moments[b] > moments[a] for a, b in pairwise(rows) if moments[a] != moments[b]]
    newest_first = sum(steps) * 2 < len(steps)
    if newest_first:
        rows.reverse()
    repeated, doubted = set(twice), False
    runs = groupby(enumerate(rows), lambda row: row[1] in repeated and moments[row[1]].date())
    for day, run in runs:
        if not day:
            continue
        positions, indexes = zip(*run, strict=True)
        # The rows on either side show how many share each time, as several sensors' rows do.
        size = len(indexes)
        beside = rows[max(positions[0] - size, 0) : positions[0]][::-1]
        beside = beside or rows[positions[-1] + 1 : positions[-1] + 1 + size]
        sharing = sum(moments[index] == moments[beside[0]] for index in beside) or 1
        second = _second_pass([moments[index] for index in indexes], sharing)
        if second is not None:
            for index in indexes[second:]:
                placed[index] = placed[index].replace(fold=1)
        elif not doubted and moments[indexes[0]].time() != time():
            doubted = True
            column.warn(
                indexes[0],
                f"happened twice in {placed[indexes[0]].tzinfo}, and the order of the rows does "
                "not show which is meant, so it is read as the first. An offset in the cell, or a "
                "fixed one as `timezone`, settles it.",
            )


def _second_pass(run: list[datetime], sharing: int) -> int | None:
    back = [at for at in range(1, len(run)) if run[at] < run[at - 1]]
    if len(back) == 1:
        return back[0]
    return sharing if len(set(run)) == 1 and len(run) == 2 * sharing else None
