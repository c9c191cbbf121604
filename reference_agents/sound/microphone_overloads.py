# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import wave
from itertools import groupby
from typing import Any

from chainstream import Agent, create_stream, get_stream


def overloads_in(path: str) -> list[int]:
    with wave.open(path) as file:
        samples = memoryview(file.readframes(file.getnframes())).cast("h")
    runs = [len(list(run)) for value, run in groupby(samples) if value in (32767, -32768)]
    return [length for length in runs if length >= 3]


class Overloads(Agent):
    def start(self) -> None:
        get_stream(self, "checks").for_each(self.listen, create_stream(self, "distorted"))

    def listen(self, check: dict[str, Any]) -> dict[str, Any] | None:
        if lengths := overloads_in(check["clip"]):
            return {"at": check["at"], "overloads": len(lengths), "longest": max(lengths)}
        return None
