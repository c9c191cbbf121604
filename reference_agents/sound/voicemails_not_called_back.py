# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

PATIENCE = timedelta(hours=3)
GRACE_S = 0.001  # lets a call or a voicemail at exactly the deadline come first


class CallsOwed(Agent):
    def start(self) -> None:
        self.waits: dict[str, Timer] = {}
        self.nudges = create_stream(self, "nudges")
        get_stream(self, "voicemail").for_each(self.listen)
        get_stream(self, "calls").for_each(self.call)

    def listen(self, message: dict[str, Any]) -> None:
        number = message["number"]
        if message["kind"] == "never_mind":
            self.end_wait(number)
        elif message["kind"] == "call_back" and number not in self.waits:
            self.waits[number] = Timer(PATIENCE.total_seconds() + GRACE_S, self.nudge, [message])
            self.waits[number].start()

    def call(self, call: dict[str, Any]) -> None:
        if call["answered"]:
            self.end_wait(call["number"])

    def end_wait(self, number: str) -> None:
        if timer := self.waits.pop(number, None):
            timer.cancel()

    def nudge(self, message: dict[str, Any]) -> None:
        self.end_wait(message["number"])
        due = datetime.fromisoformat(message["at"]) + PATIENCE
        self.nudges.add_item({"id": message["id"], "number": message["number"], "due": due})
