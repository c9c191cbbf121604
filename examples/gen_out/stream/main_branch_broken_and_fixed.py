# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Say when a main branch breaks and when it is fixed."""

from datetime import datetime
from threading import Event
from typing import Any

from chainstream.stream import get_stream_interface

Item = dict[str, Any]


def describe(failures: list[Item], fixed_at: str) -> Item:
    began = datetime.fromisoformat(failures[0]["received_at"])
    common = set.intersection(*(set(failure["failed_tests"]) for failure in failures))
    return {
        "broken_s": (datetime.fromisoformat(fixed_at) - began).total_seconds(),
        "failures": len(failures),
        "failed_runs": len({failure["run"] for failure in failures}),
        "always_failed": sorted(common),
    }


def process_data(is_stop: Event) -> None:
    ci_events = get_stream_interface("ci_events")
    broken = get_stream_interface("broken")
    fixed = get_stream_interface("fixed")
    newest: dict[str, tuple[int, int]] = {}
    failures: dict[str, list[Item]] = {}
    while not is_stop.is_set():
        if (event := ci_events.get()) is None:
            continue
        if event["branch"] != "main" or event["conclusion"] not in ("success", "failure"):
            continue
        repo, at = event["repo"], event["received_at"]
        version = event["run"], event["attempt"]
        if version <= newest.get(repo, (0, 0)):
            continue
        newest[repo] = version
        if event["conclusion"] == "failure":
            if repo not in failures:
                broken.put({"at": at, "repo": repo, "run": event["run"]})
            failures.setdefault(repo, []).append(event)
        elif repo in failures:
            fixed.put({"at": at, "repo": repo, **describe(failures.pop(repo), at)})
