# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""List the three people with the most meeting time each week."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    agenda = get_stream_interface("agenda")
    top_partners = get_stream_interface("top_partners")
    shares: dict[str, list[int]] = defaultdict(list)

    def end_week(monday: date) -> None:
        ranked = sorted(shares, key=lambda name: (-sum(shares[name]), -len(shares[name]), name))
        for rank, person in enumerate(ranked[:3], 1):
            row = {"rank": rank, "person": person, "minutes": sum(shares[person])}
            top_partners.put({"week": monday.isoformat(), **row})
        shares.clear()

    week = date.min
    while not is_stop.is_set():
        event = agenda.get()
        today = date.today()
        if (monday := today - timedelta(days=today.weekday())) != week:
            end_week(week)
            week = monday
        if event is None or event["response"] != "accepted" or event["all_day"]:
            continue
        length = datetime.fromisoformat(event["end"]) - datetime.fromisoformat(event["start"])
        for person in event["people"]:
            shares[person].append(length // timedelta(minutes=len(event["people"])))
    end_week(week)
