"""Embed the frames and clips behind the cases' first differences, within a size budget."""

import base64
import io
import wave
from collections.abc import Iterator

from pytest_nlsense.data.media import containing_file, file_stamp, read_media
from pytest_nlsense.result import MediaFile

MAX_BYTES = 8_000_000  # of base64, in the whole page
_MAX_FILES = 600  # decoding takes time, even if the result is small
_MAX_SIDE = 640  # pixels
_MAX_CLIP_BYTES = 500_000


class MediaStore:
    """Numbers the files that cases refer to, and then embeds the most useful ones."""

    def __init__(self) -> None:
        self._numbers: dict[MediaFile, int] = {}
        self._ranks: dict[MediaFile, int] = {}

    def add(self, file: MediaFile, rank: int) -> int:
        """Return the file's number. Files with a lower `rank` are embedded first."""
        self._ranks[file] = min(rank, self._ranks.get(file, rank))
        return self._numbers.setdefault(file, len(self._numbers))

    def embedded(self) -> Iterator[tuple[int, str, str]]:
        """Yield the number, a note and the data URL of each file that fits."""
        left = MAX_BYTES
        for file in sorted(self._ranks, key=self._ranks.__getitem__)[:_MAX_FILES]:
            note, url = _preview(file)
            if len(url) <= left:
                left -= len(url)
                yield self._numbers[file], note, url


def _preview(file: MediaFile) -> tuple[str, str]:
    try:
        if file_stamp(containing_file(file.path)) != file.stamp:
            return "not shown: its file has changed since the run", ""
        note, kind, data = (_clip if file.kind == "audio" else _thumbnail)(read_media(file.path))
    except Exception:  # the decoders raise many unrelated exceptions
        return "not shown: its file could not be read when this page was written", ""
    return note, f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _thumbnail(data: bytes) -> tuple[str, str, bytes]:
    from PIL import Image

    image = Image.open(io.BytesIO(data))
    note = f"{image.width} by {image.height} pixels"
    image.thumbnail((_MAX_SIDE, _MAX_SIDE))
    image.convert("RGB").save(buffer := io.BytesIO(), "JPEG", quality=80)
    return note, "image/jpeg", buffer.getvalue()


def _clip(data: bytes) -> tuple[str, str, bytes]:
    buffer = io.BytesIO()
    with wave.open(io.BytesIO(data)) as whole, wave.open(buffer, "wb") as part:
        form = whole.getparams()
        frames = min(form.nframes, _MAX_CLIP_BYTES // (form.nchannels * form.sampwidth))
        part.setparams(form)
        part.writeframes(whole.readframes(frames))
    kept, length = (f"{number / form.framerate:.1f} s" for number in (frames, form.nframes))
    note = length if frames == form.nframes else f"the first {kept} of {length}"
    return note, "audio/wav", buffer.getvalue()
