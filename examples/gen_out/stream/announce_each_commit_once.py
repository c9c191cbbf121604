# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Announce each pushed commit the first time that it is seen."""

from threading import Event

from chainstream.stream import get_stream_interface


def process_data(is_stop: Event) -> None:
    pushes = get_stream_interface("pushes")
    announcements = get_stream_interface("announcements")
    seen: set[str] = set()
    while not is_stop.is_set():
        if (push := pushes.get()) is None:
            continue
        for commit in push["commits"]:
            if commit["sha"] not in seen:
                seen.add(commit["sha"])
                announcements.put({**commit, "repo": push["repo"], "branch": push["branch"]})
