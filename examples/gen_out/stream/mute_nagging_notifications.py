# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Hide notifications that repeat one shown in the last ten minutes."""

from collections import Counter
from datetime import datetime, timedelta
from threading import Event

from chainstream.stream import get_stream_interface

Content = tuple[str, str | None, str]


def process_data(is_stop: Event) -> None:
    notifications = get_stream_interface("notifications")
    shown = get_stream_interface("shown")
    last_shown: dict[Content, datetime] = {}
    hidden: Counter[Content] = Counter()
    while not is_stop.is_set():
        if (notification := notifications.get()) is None:
            continue
        content = notification["app"], notification["thread"], notification["text"]
        at = datetime.fromisoformat(notification["at"])
        if at - last_shown.get(content, datetime.min) < timedelta(minutes=10):
            hidden[content] += 1
        else:
            last_shown[content] = at
            shown.put({"id": notification["id"], "hidden_before": hidden.pop(content, 0)})
