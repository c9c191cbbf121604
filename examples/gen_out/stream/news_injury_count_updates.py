# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Report each first or changed count of the people injured in an accident."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model
from chainstream.stream import get_stream_interface

PROMPT = """Is the new report about an accident (a fire, explosion, collapse or other mishap)?
If so, is it the same particular accident as in an earlier report, in whatever words or language,
and how many people does the new report say are injured in all? "Nobody is hurt" is 0.
People who were only evacuated or rescued are not injured. Answer with JSON only:
{"accident": true | false,
 "same_as": "<id of an earlier report of that accident>" | null,
 "injured": <whole number> | null if the new report gives no figure}

Earlier reports of accidents:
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
    updates = get_stream_interface("updates")
    earlier: list[str] = []
    accident_of: dict[str, str] = {}  # an accident goes by the id of its first report
    counts: dict[str, int] = {}
    while not is_stop.is_set():
        if (report := news.get()) is None:
            continue
        line = f"{report['id']} ({report['at']}): {report['headline']}"
        known = "\n".join(earlier) or "(none)"
        answer = ask(f"{PROMPT}{known}\n\nNew report:\n{line}")
        if answer.get("accident") is not True:
            continue
        accident = accident_of.get(str(answer.get("same_as")), report["id"])
        accident_of[report["id"]] = accident
        earlier.append(line)
        injured = answer.get("injured")
        if isinstance(injured, int) and injured != counts.get(accident):
            change = injured - counts.get(accident, 0)
            counts[accident] = injured
            updates.put({"id": report["id"], "injured": injured, "change": change})
