# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
import wave
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from chainstream import Agent, create_stream, get_stream

SLICE = timedelta(milliseconds=20)
SHORTEST_BEEP = 3  # slices
PAUSE = timedelta(milliseconds=300)


def pitches_of(path: str) -> list[int | None]:
    with wave.open(path) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(float)
    slices = samples.reshape(-1, 160)
    power = np.abs(np.fft.rfft(slices)) ** 2
    loud = np.abs(slices).max(axis=1) >= 2000
    pure = power.max(axis=1) > 0.8 * power.sum(axis=1)
    return np.where(loud & pure, 50 * power.argmax(axis=1), None).tolist()


class BeepCodes(Agent):
    def start(self) -> None:
        self.meanings: dict[tuple[int, int], str] = {}
        self.pitch: int | None = None
        self.run = 0  # slices in a row with that pitch
        self.sounding: dict[int, dict[str, Any]] = {}
        self.signals = create_stream(self, "signals")
        get_stream(self, "codes").for_each(self.add_code)
        get_stream(self, "microphone").for_each(self.listen)

    def add_code(self, code: dict[str, Any]) -> None:
        self.meanings[code["pitch_hz"], code["beeps"]] = code["meaning"]

    def listen(self, clip: dict[str, Any]) -> None:
        for number, pitch in enumerate(pitches_of(clip["clip"]), 1):
            self.add_slice(pitch, datetime.fromisoformat(clip["at"]) + number * SLICE)

    def add_slice(self, pitch: int | None, end: datetime) -> None:
        self.run = self.run + 1 if pitch == self.pitch else 1
        self.pitch = pitch
        if pitch and self.run >= SHORTEST_BEEP:
            signal = self.sounding.setdefault(pitch, {"start": end - self.run * SLICE, "beeps": 0})
            signal["end"] = end
            signal["beeps"] += self.run == SHORTEST_BEEP
        for other, signal in list(self.sounding.items()):
            # By now, a beep that started within the pause would have been recognised.
            if end - signal["end"] >= PAUSE + SHORTEST_BEEP * SLICE:
                self.report(other)

    def report(self, pitch: int) -> None:
        signal = self.sounding.pop(pitch)
        if meaning := self.meanings.get((pitch, signal["beeps"])):
            length = (signal["end"] - signal["start"]) // timedelta(milliseconds=1)
            self.signals.add_item(
                {"start": signal["start"], "meaning": meaning, "duration_ms": length}
            )

    def stop(self) -> None:
        for pitch in list(self.sounding):
            self.report(pitch)
