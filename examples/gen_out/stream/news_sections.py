# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Put each headline in a section of the news reader."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model
from chainstream.stream import get_stream_interface

PROMPT = """Put this headline, which may be in any language, in one section.
business: companies' results, deals, job cuts, product recalls and regulators' fines, in any trade.
sport: matches, races and talk about them.
transport: closures, strikes, repairs and plans on the metro lines.
accident: fires, explosions, collapses and other mishaps away from the metro.
crime: theft, fraud, arrests and sentences.
politics: elections, mayors, councils, parliament and government.
Answer with JSON only: {"section": "<section>"}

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
    sections = get_stream_interface("sections")
    while not is_stop.is_set():
        if (report := news.get()) is not None:
            answer = ask(PROMPT + report["headline"])
            sections.put({"id": report["id"], "section": answer.get("section")})
