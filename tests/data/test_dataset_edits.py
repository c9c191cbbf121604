"""The options that cut and splice public recordings, on the real files."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

import pytest

from pytest_nlsense.data.datasets.source import NotDownloaded, PublicSource
from pytest_nlsense.data.source import SourceRequest

pytestmark = pytest.mark.slow


def recordings(name, **options):
    found, source = defaultdict(list), PublicSource(name)
    try:
        for row in source.read(SourceRequest(options, Path(), Path())):
            found[row["recording"]].append(row)
    except NotDownloaded as error:
        pytest.skip(str(error))
    card = source.card.read_text("utf-8")
    assert [key for key in (*row, *options) if f"`{key}`" not in card] == []
    return found


def test_no_two_pump_experiments_share_a_row():
    owners = defaultdict(set)
    for name, rows in recordings("skab").items():
        for row in rows:
            owners[row["vibration_1"], row["vibration_2"], row["current"]].add(name)
    assert max(map(len, owners.values())) == 1


def test_a_recording_for_a_repair_starts_in_the_fault_at_a_scattered_row():
    found = recordings("skab", min_lead=30, before="repair").values()
    lengths = [sum(row["anomaly"] for row in rows) for rows in found]
    assert all(rows[0]["anomaly"] for rows in found) and min(lengths) > 90
    assert {length // 100 for length in lengths} >= {1, 2, 3}


def test_cutting_the_office_keeps_each_row_once_and_hides_the_time_of_day():
    def readings(found):
        return Counter((row["co2"], row["light"]) for rows in found.values() for row in rows)

    cut = recordings("occupancy", hours=16)
    assert readings(cut) == readings(recordings("occupancy"))
    assert {rows[0]["at"] for rows in cut.values()} == {"2026-01-01T00:00:00.000"}
    assert all(8 * 60 <= len(rows) <= 32 * 60 for rows in cut.values())


def test_an_alert_breaks_the_recent_range_and_then_mutes_the_rule():
    found = recordings("nab", groups=["realAdExchange"], alerts=True)
    assert len(found) == 6
    rows = found["realAdExchange/exchange-3_cpc_results"]
    times = [datetime.fromisoformat(row["at"]) for row in rows]
    alerts = [number for number, row in enumerate(rows) if row["alert"]]
    assert min(times[b] - times[a] for a, b in pairwise(alerts)) == timedelta(hours=4)
    for number in alerts:
        since = times[number] - timedelta(hours=12)
        recent = [rows[each]["value"] for each in range(number) if times[each] >= since]
        assert not min(recent) <= rows[number]["value"] <= max(recent)


def test_a_move_is_marked_where_the_position_changes_and_people_are_not_mixed():
    found = recordings("oxford-steps", edit="moves", packet=0.5)
    assert len(found) == 8
    for name, rows in found.items():
        assert {row["person"] for row in rows} == {name.partition("_")[0]}
        # A move at the very end of a packet shows in the next packet's position.
        for row, ahead in pairwise(rows):
            if row["position"] != ahead["position"]:
                assert row["event_at"] == row["at"] or ahead["event_at"]
        changes = sum(a["position"] != b["position"] for a, b in pairwise(rows))
        assert changes == sum(bool(row["event_at"]) for row in rows) > 4


def test_a_pause_follows_each_bout_and_adds_no_steps():
    for rows in recordings("oxford-steps", edit="pauses", every=20).values():
        ends = [number for number, row in enumerate(rows) if row["event_at"]]
        totals = [0, *(rows[end]["steps"] for end in ends)]
        assert len(ends) > 15 and all(5 <= b - a <= 24 for a, b in pairwise(totals))
        for end in ends:
            still = rows[end + 2]
            assert still["steps"] == rows[end]["steps"]
            assert still["magnitude"] == pytest.approx([9.81] * 5, abs=0.5)
