# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Say when parcels are delivered, taken in or missing."""

import json
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model, make_prompt

Item = dict[str, Any]

QUESTION = """How many cardboard boxes are on this doorstep? Luggage, plants and animals are not
boxes. Answer as {"boxes": a whole number}."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model(["text", "image"]).query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


class Doorstep(Agent):
    def start(self) -> None:
        self.parcel_events = create_stream(self, "parcel_events")
        self.count: int | None = None
        self.door_opened = False
        get_stream(self, "door_openings").for_each(self.note_opening)
        get_stream(self, "frames").for_each(self.compare)

    def note_opening(self, _opening: Item) -> None:
        self.door_opened = True

    def compare(self, frame: Item) -> None:
        count = ask(frame["frame"]).get("boxes")
        if not isinstance(count, int):
            return
        if self.count is not None and (change := count - self.count):
            gone = "taken_in" if self.door_opened else "missing"
            event = "delivered" if change > 0 else gone
            self.parcel_events.add_item({"at": frame["at"], "event": event, "parcels": abs(change)})
        self.count, self.door_opened = count, False
