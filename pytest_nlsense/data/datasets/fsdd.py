"""Load clips of the Free Spoken Digit Dataset. fsdd.md describes the columns."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from pytest_nlsense.data.datasets.common import shuffled


class Options(Struct, frozen=True):
    seed: int = 0
    scene: Literal["meeting", "owner", "wake_word"] | None = None
    enrolment: bool = False

    def __post_init__(self) -> None:
        if self.enrolment and not self.scene:
            raise ValueError("`enrolment` needs a `scene`")


def rows(folder: Path, paths: Sequence[str], options: Options) -> Iterator[dict[str, Any]]:
    if options.scene:
        from pytest_nlsense.data.datasets.fsdd_scenes import scene_rows

        files = [folder / path for path in shuffled(paths, options.seed)]
        yield from scene_rows(files, options.scene, options.enrolment, options.seed)
        return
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
