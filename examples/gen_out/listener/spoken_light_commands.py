# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Switch the lights as we ask our smart speakers to."""

import json
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model, make_prompt

Item = dict[str, Any]

QUESTION = """Does this ask, in whatever words, for lights or lamps to go on or off? Asking for a
room to be dark, or for something to be done about the dark, counts. Go by any correction.
Questions about the lights, remarks about the past, requests to leave them as they are, and other
devices or timers do not count. Rooms: kitchen, bedroom, living_room, bathroom, garage, garden.
Answer as {"lights": "on" | "off" | null, "room": the room whose lights are named | null}."""


def ask(*parts: Any) -> Item:
    """Return the model's answer to the question, or {} if it is not a JSON object."""
    prompt = make_prompt(QUESTION, *parts, "Reply with the JSON object only.")
    reply = get_model(["text", "audio"]).query(prompt)
    try:
        # Models often wrap the object in prose or a code fence.
        return json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except ValueError:
        return {}


class Lights(Agent):
    def start(self) -> None:
        self.commands = create_stream(self, "commands")
        self.rooms: dict[str, str] = {}
        get_stream(self, "speakers").for_each(self.add_speaker)
        get_stream(self, "requests").for_each(self.obey)

    def add_speaker(self, row: Item) -> None:
        self.rooms[row["speaker"]] = row["room"]

    def obey(self, request: Item) -> None:
        answer = ask(request["clip"])
        if answer.get("lights") in ("on", "off"):
            room = answer.get("room") or self.rooms[request["speaker"]]
            self.commands.add_item({"id": request["id"], "room": room, "lights": answer["lights"]})
