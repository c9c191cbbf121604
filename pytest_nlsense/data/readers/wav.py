"""Read a long WAV file as clips of a fixed length."""

import io
import math
import warnings
import wave
from functools import lru_cache
from typing import Any

from pytest_nlsense.data.file_lookup import DataFile
from pytest_nlsense.data.readers.binary import library_errors, path_or_buffer
from pytest_nlsense.data.readers.column_table import check_size
from pytest_nlsense.data.readers.file_source import reject_records
from pytest_nlsense.data.readers.media_parts import part_path, parts_table, require_number
from pytest_nlsense.data.table import Table
from pytest_nlsense.tasks.task import Field, Input

OPTIONS = {"clip_seconds": require_number(0.01, 86400)}


def read_table(file: DataFile, spec: Input, format: str) -> Table:
    """List the clips. The last one may be shorter."""
    reject_records(file, spec)
    seconds = spec.options.get("clip_seconds", 10)
    with library_errors(file, "an uncompressed WAV file"):
        rate, samples = _read_samples(file)
        size = math.ceil((len(samples) - 0.5) / (rate * seconds))
    check_size(file, size, 2, "Raise `clip_seconds`.")
    edges = [round(index * seconds * rate) for index in range(size + 1)]
    paths = [part_path(file, "wav", *edges[index : index + 2]) for index in range(size)]
    table = parts_table(file, Field("clip", "audio"), paths, seconds)
    table.default_keys = {"use": format, "clip_seconds": seconds}
    return table


def read_part(file: DataFile, stamp: object, start: int, end: int) -> bytes:
    """Return a range of samples as a 16-bit WAV file, which the `wave` module can open."""
    clip = io.BytesIO()
    with library_errors(file, "an uncompressed WAV file"):
        rate, samples = _cached_samples(file, stamp)
        with wave.open(clip, "wb") as writer:
            channels = samples.shape[1] if samples.ndim > 1 else 1
            writer.setparams((channels, 2, rate, 0, "NONE", ""))
            writer.writeframes(_to_16_bits(samples[start:end]).tobytes())
    return clip.getvalue()


def _read_samples(file: DataFile) -> tuple[int, Any]:
    # Unlike the `wave` module, SciPy reads the floats and 24 bits that recorders write.
    from scipy.io import wavfile

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about chunks of metadata
        warnings.filterwarnings("error", "Reached EOF")
        source = path_or_buffer(file)
        try:
            rate, samples = wavfile.read(source, mmap=True)
        except ValueError:  # 24-bit samples cannot be mapped
            rate, samples = wavfile.read(source)
    return rate, samples


@lru_cache(maxsize=1)
def _cached_samples(file: DataFile, stamp: object) -> tuple[int, Any]:
    return _read_samples(file)


def _to_16_bits(samples: Any) -> Any:
    if samples.dtype.kind == "f":
        samples = (samples * 32768.0).round().clip(-32768, 32767)
    elif samples.dtype.kind == "u":
        samples = (samples.astype("int16") - 128) << 8
    else:
        samples = samples >> (8 * samples.dtype.itemsize - 16)
    return samples.astype("int16")
