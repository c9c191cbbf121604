# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Show the review comments that demand a change, and what about."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """Does this review comment demand a change before the pull request may be merged?
Approvals, optional suggestions, withdrawn objections and plain insults do not. If so, about what?
security: attacks, access, leaked secrets. performance: time or memory. correctness: wrong results.
tests: missing or removed tests. docs: missing documentation or changelog entries.
Answer as {"concern": "security" | "performance" | "correctness" | "tests" | "docs" | null}."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model("text").query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


def process_data(is_stop: Event) -> None:
    comments = get_stream_interface("comments")
    blockers = get_stream_interface("blockers")
    while not is_stop.is_set():
        if (comment := comments.get()) is None:
            continue
        concern = ask(comment["text"]).get("concern")
        if concern in ("security", "performance", "correctness", "tests", "docs"):
            blockers.put({"id": comment["id"], "concern": concern})
