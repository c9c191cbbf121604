# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Count the overloads in each microphone check."""

import wave
from itertools import groupby
from threading import Event

import numpy as np
from chainstream.stream import get_stream_interface


def read_samples(path: str) -> np.ndarray:
    """Return a clip's samples as floats, so that squaring them cannot overflow."""
    with wave.open(path) as clip:
        return np.frombuffer(clip.readframes(clip.getnframes()), dtype="<i2").astype(float)


def process_data(is_stop: Event) -> None:
    checks = get_stream_interface("checks")
    distorted = get_stream_interface("distorted")
    while not is_stop.is_set():
        if (check := checks.get()) is None:
            continue
        samples = read_samples(check["clip"])
        runs = [len(list(run)) for value, run in groupby(samples) if value in (32767, -32768)]
        if overloads := [length for length in runs if length >= 3]:
            summary = {"overloads": len(overloads), "longest": max(overloads)}
            distorted.put({"at": check["at"], **summary})
