# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Award a point for each reply that gives the information asked for."""

import json
from collections import Counter
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model

PROMPT = """Here are a chat message and a reply to it, in any language.
Does the message ask for information, and does the reply really give that information?
Not knowing, promising to find out, joking and sympathising do not count.
Answer with JSON only: {"helpful": true | false}

"""


def ask(prompt: str) -> dict[str, Any]:
    """Return the model's JSON answer, or an empty one if it cannot be read."""
    reply = get_model().query(prompt)
    try:
        # Models often wrap the object in a code fence or a sentence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


class HelpfulReplyPoints(Agent):
    def start(self) -> None:
        self.scores: Counter[str] = Counter()
        get_stream(self, "chat").for_each(self.award, to_stream=create_stream(self, "points"))

    def award(self, message: dict[str, Any]) -> dict[str, Any] | None:
        if message["reply_to"] is None:
            return None
        answer = ask(f"{PROMPT}Message: {message['quoted']}\nReply: {message['text']}")
        if answer.get("helpful") is not True:
            return None
        author = message["author"]
        self.scores[author] += 1
        return {"id": message["id"], "author": author, "score": self.scores[author]}
