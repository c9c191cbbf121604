# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Give the winner, loser and score from each headline about a football win."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model
from chainstream.stream import get_stream_interface

FIELDS = ("winner", "loser", "winner_goals", "loser_goals")
PROMPT = """Is this headline about a football match that has been played and won?
Draws, predictions and other sports do not count. The headline may be in any language.
The teams are Ostermouth, Midvale, Kelderby, Brackwater, Tarnwick and Fennick.
Answer with JSON only, giving the final score:
{"won": true | false, "winner": "<team>", "loser": "<team>",
 "winner_goals": <number>, "loser_goals": <number>}

Headline: """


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
    results = get_stream_interface("results")
    while not is_stop.is_set():
        if (report := news.get()) is None:
            continue
        answer = ask(PROMPT + report["headline"])
        if answer.get("won") is True:
            results.put({"id": report["id"], **{key: answer.get(key) for key in FIELDS}})
