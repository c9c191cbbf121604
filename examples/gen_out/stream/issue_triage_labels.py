# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Give each new issue one label."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """Label this issue about our note-taking app by what it really says, not by its title.
bug: the app misbehaves. feature: a wish for something that it does not offer yet.
question: asks how to do something, how it works or what is allowed, with nothing broken.
docs: something is wrong or missing in the manual, guides, README, FAQ or changelog.
spam: advertising that has nothing to do with the project.
Answer as {"label": "bug" | "feature" | "question" | "docs" | "spam"}."""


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
    issues = get_stream_interface("issues")
    labels = get_stream_interface("labels")
    while not is_stop.is_set():
        if (issue := issues.get()) is None:
            continue
        answer = ask(f"Title: {issue['title']}", issue["body"])
        labels.put({"id": issue["id"], "label": answer.get("label")})
