# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]
MATTERS = ("fault", "need", "expense")
GAP = timedelta(hours=4)


class ChatCatchUpByConversation(Agent):
    def __init__(self) -> None:
        super().__init__("chat_catch_up_by_conversation")
        self.conversation: list[Item] = []
        self.timer: Timer | None = None

    def start(self) -> None:
        self.digest = create_stream(self, "digest")
        get_stream(self, "chat").for_each(self.read)

    def read(self, message: Item) -> None:
        self.conversation.append(message)
        if self.timer:
            self.timer.cancel()
        # A little longer, so that a message after exactly 4 hours arrives first.
        self.timer = Timer(GAP.total_seconds() + 0.001, self.close)
        self.timer.start()

    def close(self) -> None:
        messages, self.conversation = self.conversation, []
        if ranked := [m for matter in MATTERS for m in messages if m["kind"] == matter]:
            self.digest.add_item(
                {
                    "started_at": messages[0]["at"],
                    "id": ranked[0]["id"],
                    "matter": ranked[0]["kind"],
                    "over_at": datetime.fromisoformat(messages[-1]["at"]) + GAP,
                }
            )

    def stop(self) -> None:
        self.close()
