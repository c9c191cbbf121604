# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Read the gas meter's whole cubic metres from each photo."""

import re
from typing import Any

from chainstream import Agent, create_stream, get_stream
from chainstream.llm import get_model, make_prompt

QUESTION = (
    "Read the five digits on black on this gas meter, ignoring those on red. Reply with just the "
    "five digits, or with `hidden` if a finger hides any of the five."
)


class GasMeter(Agent):
    def start(self) -> None:
        self.model = get_model("image")
        readings = create_stream(self, "readings")
        get_stream(self, "photos").for_each(self.read, to_stream=readings)

    def read(self, item: dict[str, Any]) -> dict[str, Any] | None:
        reply = self.model.query(make_prompt(QUESTION, item["photo"]))
        digits = re.search(r"\d{5}", reply.replace(" ", ""))
        return {"at": item["at"], "cubic_metres": int(digits[0])} if digits else None
