# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
WAIT = timedelta(hours=2)


class ChatUnansweredQuestions(Agent):
    def __init__(self) -> None:
        super().__init__("chat_unanswered_questions")
        self.replies: dict[str, list[Item]] = {}  # for each question whose time is not yet up

    def start(self) -> None:
        self.nudges = create_stream(self, "nudges")
        get_stream(self, "chat").for_each(self.read)

    def read(self, message: Item) -> None:
        if message["kind"] == "question":
            self.replies[message["id"]] = []
            # A little longer, so that a reply after exactly 2 hours arrives first.
            Timer(WAIT.total_seconds() + 0.001, self.nudge, [message]).start()
        elif message["reply_to"] in self.replies:
            self.replies[message["reply_to"]].append(message)

    def nudge(self, question: Item) -> None:
        replies = self.replies.pop(question["id"])
        if not any(reply["answers"] for reply in replies):
            at = datetime.fromisoformat(question["at"]) + WAIT
            self.nudges.add_item({"id": question["id"], "nudge_at": at, "replies": len(replies)})
