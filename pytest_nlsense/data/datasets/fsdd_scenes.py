"""Divide spoken digits into short recordings, with simulated levels and noise. See fsdd.md."""

import base64
import wave
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pytest_nlsense.data.datasets.common import draw, shuffled, time_after

_GROUPS = {"a": ("george", "lucas", "theo"), "b": ("jackson", "nicolas", "yweweler")}
_NAMES = ("al", "bo", "cy")
_RATE = 8000
_PACKET = 800  # samples
_WORD_RMS, _NOISE_RMS, _LEVEL_DB = 1000, 100, 6
_MAX_PAUSE = 4800  # samples
_START = 10  # seconds, by which every enrolment is over


class _Clip(NamedTuple):
    file: Path
    digit: str
    speaker: str


class _Session(NamedTuple):
    enrolment: list[_Clip]
    words: list[_Clip]


def scene_rows(
    files: Sequence[Path], scene: str, enrolment: bool, seed: int
) -> Iterator[dict[str, Any]]:
    """Yield a scene's rows. `files` are in a seeded order."""
    assign = {
        "meeting": _assign_meetings,
        "owner": _assign_owners,
        "wake_word": _assign_wake_words,
    }[scene]
    clips = [_Clip(file, *file.stem.split("_")[:2]) for file in files]
    for group, speakers in _GROUPS.items():
        own = [clip for clip in clips if clip.speaker in speakers]
        for number, session in enumerate(assign(own, speakers, seed), 1):
            key = draw(seed, scene, group, number)
            # Unlike a Generator's, RandomState's numbers are the same in every NumPy release.
            random = np.random.RandomState(draw(key, enrolment) % 2**32)
            words = session.enrolment if enrolment else session.words
            words = [words[index] for index in random.permutation(len(words))]
            if scene == "wake_word" and not enrolment:
                rows = _packets(words, session.enrolment[0].digit, random)
            else:
                names = dict(zip(speakers, shuffled(_NAMES, key), strict=True))
                rows = _words(words, session, names, 0 if enrolment else _START, random)
            for index, row in enumerate(rows, 1):
                yield {"recording": f"{group}-{number}", "id": index} | row


def _assign_meetings(clips: list[_Clip], speakers: Sequence[str], seed: int) -> list[_Session]:
    sessions = [_Session([], []) for _ in range(10)]
    enrolled = dict.fromkeys(speakers, 0)
    rest = []
    for clip in clips:
        if enrolled[clip.speaker] < len(sessions):
            sessions[enrolled[clip.speaker]].enrolment.append(clip)
            enrolled[clip.speaker] += 1
        else:
            rest.append(clip)
    for index, clip in enumerate(rest):
        sessions[index % len(sessions)].words.append(clip)
    return sessions


def _assign_owners(clips: list[_Clip], speakers: Sequence[str], seed: int) -> list[_Session]:
    owners = list(speakers) * 4
    sessions = [_Session([], []) for _ in owners]
    for clip in clips:
        own, others = (
            [
                s
                for s, owner in zip(sessions, owners, strict=True)
                if (owner == clip.speaker) == is_own
            ]
            for is_own in (True, False)
        )
        if unfilled := [session for session in own if len(session.enrolment) < 4]:
            unfilled[0].enrolment.append(clip)
        else:
            choices = own if draw(seed, "visit", clip.file.name) % 4 else others
            choices[draw(seed, "session", clip.file.name) % len(choices)].words.append(clip)
    return sessions


def _assign_wake_words(clips: list[_Clip], speakers: Sequence[str], seed: int) -> list[_Session]:
    by_digit = defaultdict(list)
    for clip in clips:
        by_digit[clip.digit].append(clip)
    digits = shuffled(by_digit, draw(seed, speakers))
    sessions = [_Session([], []) for _ in digits]
    for index, digit in enumerate(digits):
        owner = speakers[index % len(speakers)]
        sessions[index].enrolment.extend([c for c in by_digit[digit] if c.speaker == owner][:3])
        rest = [clip for clip in by_digit[digit] if clip not in sessions[index].enrolment]
        sessions[index].words.extend(rest[:8])
        others = [sessions[(index + step) % len(digits)] for step in range(1, len(digits))]
        for number, clip in enumerate(rest[8:]):
            others[number % len(others)].words.append(clip)
    return sessions


def _words(
    clips: list[_Clip], session: _Session, names: dict[str, str], start: float, random: Any
) -> Iterator[dict[str, Any]]:
    enrolled = {clip.speaker for clip in session.enrolment}
    for number, clip in enumerate(clips, 1):
        yield {
            "at": time_after(start + 2 * number),
            "pcm": _encode(_with_noise(_spoken(clip, random), random)),
            "name": names[clip.speaker],
            "stranger": clip.speaker not in enrolled,
        }


def _packets(clips: list[_Clip], wake_digit: str, random: Any) -> Iterator[dict[str, Any]]:
    parts, spans = [np.zeros(_RATE)], {}
    for clip in clips:
        parts.append(np.zeros(random.randint(_MAX_PAUSE)))
        start = sum(map(len, parts))
        parts.append(_spoken(clip, random))
        if clip.digit == wake_digit:
            edges = (start, start + len(parts[-1]))
            spans[start // _PACKET] = [time_after(_START + edge / _RATE) for edge in edges]
    samples = _with_noise(np.concatenate([*parts, np.zeros(_RATE)]), random)
    for number in range(len(samples) // _PACKET):
        word_start, word_end = spans.get(number) or (None, None)
        yield {
            "at": time_after(_START + (number + 1) * _PACKET / _RATE),
            "pcm": _encode(samples[number * _PACKET : (number + 1) * _PACKET]),
            "word_start": word_start,
            "word_end": word_end,
        }


def _spoken(clip: _Clip, random: Any) -> Any:
    with wave.open(str(clip.file)) as reader:
        sound = np.frombuffer(reader.readframes(reader.getnframes()), "<i2").astype(float)
    level = _WORD_RMS * 10 ** (random.uniform(-_LEVEL_DB, _LEVEL_DB) / 20)
    return (sound - sound.mean()) * level / sound.std()


def _with_noise(sound: Any, random: Any) -> Any:
    size = 1 << len(sound).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / _RATE)
    spectrum = np.fft.rfft(random.standard_normal(size)) / np.sqrt(np.maximum(hertz, 50))
    noise = np.fft.irfft(spectrum)[: len(sound)]
    return sound + noise * _NOISE_RMS / noise.std()


def _encode(sound: Any) -> str:
    return base64.b64encode(sound.round().clip(-32768, 32767).astype("<i2").tobytes()).decode()
