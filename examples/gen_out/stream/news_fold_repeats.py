# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Fold each report under the first report of its story."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model
from chainstream.stream import get_stream_interface

PROMPT = """Does the new report belong to the same story as one of the earlier reports?
Reports belong to one story when they are about the same particular event, in whatever words or
language, follow-ups included (a new casualty figure, an apology, the end of that disruption).
Another event of the same kind, or at the same firm, town or metro line, is another story.
Answer with JSON only: {"same_as": "<id of an earlier report of that story>" | null}

Earlier reports:
"""


def ask(prompt: str) -> dict[str, Any]:
    """Return the model's JSON answer, or an empty one if it cannot be read."""
    reply = get_model().query(prompt)
    try:
        # Models often wrap the object in a code fence or a sentence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def process_data(is_stop: Event) -> None:
    news = get_stream_interface("news")
    folded = get_stream_interface("folded")
    earlier: list[str] = []
    first_of: dict[str, str] = {}  # for each report, the first report of its story
    while not is_stop.is_set():
        if (report := news.get()) is None:
            continue
        line = f"{report['id']} ({report['at']}): {report['headline']}"
        answer = ask(PROMPT + "\n".join(earlier) + f"\n\nNew report:\n{line}") if earlier else {}
        first = first_of.get(str(answer.get("same_as")), report["id"])
        first_of[report["id"]] = first
        earlier.append(line)
        if first != report["id"]:
            folded.put({"id": report["id"], "under": first})
