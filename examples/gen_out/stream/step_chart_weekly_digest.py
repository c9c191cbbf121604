# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Read the best day and the days over the goal from each step chart."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """In this weekly step chart, which bar is tallest, and how many bars rise above the
dashed goal line? The orange bar counts like any other. Days are Mon, Tue, Wed, Thu, Fri, Sat, Sun.
Answer as {"best_day": a day, "days_over_goal": a number from 0 to 7}."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model(["text", "image"]).query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def process_data(is_stop: Event) -> None:
    screenshots = get_stream_interface("screenshots")
    weeks = get_stream_interface("weeks")
    while not is_stop.is_set():
        if (screenshot := screenshots.get()) is None:
            continue
        weeks.put({**ask(screenshot["screenshot"]), "at": screenshot["at"]})
