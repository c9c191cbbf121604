# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Say when a pull request becomes blocked, ready or waiting."""

import json
from collections import defaultdict
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """What does this review comment do to the pull request?
approve: approves it, however rudely. block: demands a change before it may be merged.
neither: questions, optional suggestions, remarks and plain insults.
Answer as {"verdict": "approve" | "block" | "neither"}."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model("text").query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def state_of(verdicts: dict[str, str]) -> str:
    if "block" in verdicts.values():
        return "blocked"
    return "ready" if len(verdicts) >= 2 else "waiting"


def process_data(is_stop: Event) -> None:
    comments = get_stream_interface("comments")
    states = get_stream_interface("states")
    pulls: dict[int, dict[str, str]] = defaultdict(dict)
    while not is_stop.is_set():
        if (comment := comments.get()) is None:
            continue
        verdict = ask(comment["text"]).get("verdict")
        if verdict not in ("approve", "block"):
            continue
        verdicts = pulls[comment["pull"]]
        before = state_of(verdicts)
        verdicts[comment["reviewer"]] = verdict
        if (state := state_of(verdicts)) != before:
            approvals = list(verdicts.values()).count("approve")
            states.put({"id": comment["id"], "state": state, "approvals": approvals})
