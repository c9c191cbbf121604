# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class AnkleJolts(Agent):
    def __init__(self) -> None:
        super().__init__("ankle_jolts")

    def start(self) -> None:
        get_stream(self, "ankle").for_each(self.check, create_stream(self, "jolts"))

    def check(self, sample: Item) -> Item | None:
        sizes = {axis: abs(sample[axis]) for axis in ("forward", "vertical", "sideways")}
        axis = max(sizes, key=sizes.__getitem__)
        if sizes[axis] >= 2000:
            return {"n": sample["n"], "axis": axis, "milli_g": sample[axis]}
        return None
