# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Link each duplicate bug report to the first report of its bug."""

import json
from threading import Event
from typing import Any

from chainstream.llm import get_model, make_prompt
from chainstream.stream import get_stream_interface

Item = dict[str, Any]

QUESTION = """Is the new issue a bug report, one that says that our note-taking app misbehaves?
Wishes, questions, faults in the documentation and spam are not. If it is, does a known bug
describe the same misbehaviour, in any words or language and on any system or version?
A different fault in the same part of the app is not the same bug.
Answer as {"bug": true | false, "same_as": the id of the known bug | null}."""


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
    duplicates = get_stream_interface("duplicates")
    known: list[str] = []
    reports: dict[str, int] = {}
    while not is_stop.is_set():
        if (issue := issues.get()) is None:
            continue
        text = f"{issue['title']}: {issue['body']}"
        answer = ask("Known bugs:", "\n".join(known) or "(none)", "New issue:", text)
        if not answer.get("bug"):
            continue
        first = str(answer.get("same_as"))
        if first in reports:
            reports[first] += 1
            duplicates.put({"id": issue["id"], "duplicate_of": first, "reports": reports[first]})
        else:
            reports[issue["id"]] = 1
            known.append(f"{issue['id']}: {text}")
