# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Say what the kitchen's beeps mean."""

import wave
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]

SLICE = timedelta(milliseconds=20)
LONGEST_GAP = timedelta(milliseconds=300)


@dataclass
class Signal:
    start: datetime
    end: datetime
    beeps: int = 0


def read_samples(path: str) -> np.ndarray:
    """Return a clip's samples as floats, so that squaring them cannot overflow."""
    with wave.open(path) as clip:
        return np.frombuffer(clip.readframes(clip.getnframes()), dtype="<i2").astype(float)


def pitch_of(samples: np.ndarray) -> int | None:
    power = np.abs(np.fft.rfft(samples)) ** 2
    is_tone = np.abs(samples).max() >= 2000 and power.max() > 0.8 * power.sum()
    return int(power.argmax()) * 50 if is_tone else None


class BeepCodes(Agent):
    def start(self) -> None:
        self.signals = create_stream(self, "signals")
        self.meanings: dict[tuple[int, int], str] = {}
        self.sounding: dict[int, Signal] = {}
        self.pitch: int | None = None
        self.pitch_since = datetime.min
        get_stream(self, "codes").for_each(self.add_code)
        get_stream(self, "microphone").for_each(self.listen)

    def add_code(self, code: Item) -> None:
        self.meanings[code["pitch_hz"], code["beeps"]] = code["meaning"]

    def listen(self, clip: Item) -> None:
        at = datetime.fromisoformat(clip["at"])
        for index, samples in enumerate(read_samples(clip["clip"]).reshape(-1, 160)):
            self.add_slice(at + index * SLICE, pitch_of(samples))

    def add_slice(self, at: datetime, pitch: int | None) -> None:
        if pitch != self.pitch:
            self.pitch, self.pitch_since = pitch, at
        end = at + SLICE
        if pitch is not None and end - self.pitch_since >= 3 * SLICE:
            signal = self.sounding.setdefault(pitch, Signal(self.pitch_since, end))
            signal.end = end
            if end - self.pitch_since == 3 * SLICE:
                signal.beeps += 1
        for other, signal in list(self.sounding.items()):
            # A tone that has only just begun may still grow into a beep.
            next_start = self.pitch_since if other == pitch else end
            if next_start - signal.end > LONGEST_GAP:
                self.report(other)

    def report(self, pitch: int) -> None:
        signal = self.sounding.pop(pitch)
        if meaning := self.meanings.get((pitch, signal.beeps)):
            length = (signal.end - signal.start) // timedelta(milliseconds=1)
            self.signals.add_item(
                {"start": signal.start, "meaning": meaning, "duration_ms": length}
            )

    def stop(self) -> None:
        for pitch in list(self.sounding):
            self.report(pitch)
