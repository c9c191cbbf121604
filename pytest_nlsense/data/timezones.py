"""Apply a time zone to times, including both changes of daylight-saving time."""

from datetime import UTC, date, datetime, time, timezone, tzinfo
from functools import cache
from itertools import groupby, pairwise
from operator import sub
from typing import Any

from pytest_nlsense.data.column import Column

# An hour minus the gap between readings: half-hourly ones step back by 30 minutes.
_STEP_BACK_SECONDS = (25 * 60, 65 * 60)
_HALF_YEAR_SECONDS = 183 * 86400


def localize(datetimes: list[Any], zone: tzinfo, column: Column) -> list[Any]:
    """Convert times that have an offset to `zone`, and treat the others as local to it."""

    @cache
    def has_one_offset(day: date) -> bool:
        edges = (time.min, time.min.replace(fold=1), time.max, time.max.replace(fold=1))
        return len({zone.utcoffset(datetime.combine(day, edge)) for edge in edges}) == 1

    results: list[Any] = []
    ambiguous = []
    for index, moment in enumerate(datetimes):
        if moment is None:
            results.append(None)
        elif moment.tzinfo is not None:
            try:
                results.append(moment.astimezone(zone))
            except OverflowError:
                raise column.error(index, "is out of range. List it under `missing`.") from None
        elif has_one_offset(moment.date()):
            results.append(datetime.combine(moment, moment.time(), zone))
        else:
            local = datetime.combine(moment, moment.time(), zone)
            before, after = zone.utcoffset(moment), zone.utcoffset(moment.replace(fold=1))
            assert before is not None and after is not None
            if before > after:
                ambiguous.append(index)
            elif before < after:
                # Where clocks change at midnight, a bare date means the start of that day.
                if moment.time() != time():
                    raise column.error(index, _skipped_time_message(zone, timezone(before)))
                local = local.astimezone(UTC).astimezone(zone)
            results.append(local)
    if ambiguous:
        _resolve_repeated_hour(datetimes, results, ambiguous, column)
    return results


def warn_about_repeated_hour(column: Column, seconds: list[float]) -> None:
    """Warn once if a sorted file of naive times steps back as daylight-saving time ends."""
    start = 0
    for part in column.parts:
        size = len(part.all_cells if part.kept is None else part.kept)
        if (row := _find_step_back(seconds[start : start + size])) is not None:
            column.warn(
                start + row,
                "is out of order by up to an hour, as when daylight-saving time ends, so the two "
                "passes through that hour are sorted together. Give the field a `timezone`, such "
                "as Europe/Berlin (`timezone: UTC` if the clocks did not change).",
            )
            return
        start += size


def _find_step_back(seconds: list[float]) -> int | None:
    steps = list(map(sub, seconds[1:], seconds))
    forward, back = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    if max(forward, back) < 2 * min(forward, back):
        return None
    sign = 1 if forward > back else -1  # the newest row may come first
    rows = [row for row, step in enumerate(steps, 1) if step * sign < 0]
    hourlong = all(
        _STEP_BACK_SECONDS[0] <= abs(steps[row - 1]) <= _STEP_BACK_SECONDS[1] for row in rows
    )
    yearly = all(abs(seconds[b] - seconds[a]) > _HALF_YEAR_SECONDS for a, b in pairwise(rows))
    return rows[0] if rows and hourlong and yearly else None


def _skipped_time_message(zone: tzinfo, winter: tzinfo) -> str:
    return (
        f"never happened in {zone}: the clocks went forward over it. If the device keeps one "
        f'offset all year, give that, as in `timezone: "{str(winter)[3:] or "UTC"}"`.'
    )


def _resolve_repeated_hour(
    datetimes: list[Any], results: list[Any], ambiguous: list[int], column: Column
) -> None:
    """Use the order of the rows to tell apart the two passes through a repeated hour."""
    rows = [index for index, moment in enumerate(datetimes) if moment and not moment.tzinfo]
    steps = [datetimes[b] > datetimes[a] for a, b in pairwise(rows) if datetimes[a] != datetimes[b]]
    newest_first = sum(steps) * 2 < len(steps)
    if newest_first:
        rows.reverse()
    repeated, warned = set(ambiguous), False
    runs = groupby(enumerate(rows), lambda row: row[1] in repeated and datetimes[row[1]].date())
    for day, run in runs:
        if not day:
            continue
        positions, indexes = zip(*run, strict=True)
        # Neighboring rows show how many rows share each time, as with several sensors.
        size = len(indexes)
        neighbors = rows[max(positions[0] - size, 0) : positions[0]][::-1]
        neighbors = neighbors or rows[positions[-1] + 1 : positions[-1] + 1 + size]
        rows_per_time = sum(datetimes[index] == datetimes[neighbors[0]] for index in neighbors) or 1
        second = _second_pass([datetimes[index] for index in indexes], rows_per_time)
        if second is not None:
            for index in indexes[second:]:
                results[index] = results[index].replace(fold=1)
        elif not warned and datetimes[indexes[0]].time() != time():
            warned = True
            column.warn(
                indexes[0],
                f"happened twice in {results[indexes[0]].tzinfo}, and the order of the rows does "
                "not show which is meant, so it is read as the first. An offset in the cell, or a "
                "fixed one as `timezone`, resolves it.",
            )


def _second_pass(run: list[datetime], rows_per_time: int) -> int | None:
    """Return the index at which the second pass starts, or None if it is ambiguous."""
    back = [at for at in range(1, len(run)) if run[at] < run[at - 1]]
    if len(back) == 1:
        return back[0]
    return rows_per_time if len(set(run)) == 1 and len(run) == 2 * rows_per_time else None
