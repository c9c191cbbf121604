"""Find an input image or sound that cannot be decoded: the task's fault, and not an agent's."""

import functools
import io
import warnings

from pytest_nlsense.data.media import containing_file, file_stamp, read_media
from pytest_nlsense.errors import TaskError
from pytest_nlsense.sandbox.feed import PackedFeed
from pytest_nlsense.text import shorten, shown_path

# A recorder that writes to a pipe cannot know the length, and states about 2 or 4 GiB.
_UNKNOWN_WAV_BYTES = 0x7FFF0000


def check_media(feed: PackedFeed) -> None:
    """Raise TaskError for the first damaged file. This is slow, so passing cases skip it."""
    for name, path in feed.media.items():
        kind = "sound" if name.endswith(".wav") else "image"
        if problem := _problem(kind, path, file_stamp(containing_file(path))):
            raise TaskError(
                f"The input {kind} {shorten(shown_path(path), 400)} cannot be decoded: {problem}. "
                "Copy or export it again, or leave its row out."
            )


@functools.lru_cache(maxsize=65536)
def _problem(kind: str, path: str, stamp: tuple[int, int]) -> str | None:
    data = read_media(path)
    if kind == "image":
        return _image_problem(data)
    # An agent can pass a sound in another format on to a model, so that is not judged.
    is_wav = path.lower().endswith(".wav") or data.startswith(b"RIFF")
    return _wav_problem(data) if is_wav else None


def _image_problem(data: bytes) -> str | None:
    from PIL import Image, UnidentifiedImageError

    try:
        Image.open(io.BytesIO(data)).load()
    except UnidentifiedImageError:
        return "it is in no known image format"
    except Exception as error:  # Pillow's decoders raise many unrelated exceptions
        return str(error).rstrip(".") or type(error).__name__
    return None


def _wav_problem(data: bytes) -> str | None:
    from scipy.io import wavfile

    if data[:4] not in (b"RIFF", b"RIFX", b"RF64"):
        return "it is not a WAV file" if data else "it is empty"
    stated = int.from_bytes(data[4:8], "big" if data.startswith(b"RIFX") else "little")
    # Some writers count the first 8 bytes too, or leave out the last chunk's padding.
    if len(data) + 1 < stated < _UNKNOWN_WAV_BYTES:
        return f"it is truncated, with {len(data):,} of its {stated + 8:,} bytes"
    try:
        with warnings.catch_warnings(action="ignore"):
            wavfile.read(io.BytesIO(data))
    except Exception as error:  # SciPy raises many unrelated exceptions
        is_compressed = "Unknown wave file format" in str(error)
        return None if is_compressed else "its WAV header is damaged"
    return None
