"""Load clips of the Free Spoken Digit Dataset. fsdd.md describes the columns."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from pytest_nlsense.data.datasets.common import shuffled


class Options(Struct, frozen=True):
    seed: int = 0


def rows(folder: Path, paths: Sequence[str], options: Options) -> Iterator[dict[str, Any]]:
    for number, path in enumerate(shuffled(paths, options.seed), 1):
        digit, speaker, take = Path(path).stem.split("_")
        yield {
            "recording": speaker,
            "id": number,
            "clip": str(folder / path),
            "digit": digit,
            "speaker": speaker,
            "take": int(take),
        }
