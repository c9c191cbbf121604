"""Copy the items that a task sends to JSON data, and their images and sounds to files."""

import hashlib
import io
import math
import os
from collections import defaultdict
from pathlib import Path
from typing import Any

from PIL import Image

from pytest_nlsense.importer.messages import MEDIA_FOLDER, Unconvertible
from pytest_nlsense.text import encodable

_PNG_MODES = ("1", "L", "LA", "I;16", "P", "RGB", "RGBA")
_MAX_DEPTH = 90


class ItemCopier:
    """Copies one task's items. A media value becomes a path, relative to the task's data file."""

    def __init__(self, work: Path) -> None:
        self._folder = work / MEDIA_FOLDER
        self._kinds: dict[tuple[str, str], set[str]] = defaultdict(set)

    def copy(self, stream: str, item: Any) -> Any:
        if not isinstance(item, dict):
            return _plain(item, f"an item of {stream!r}")
        _check_keys(item, f"an item of {stream!r}")
        return {key: self._copy_field(stream, key, value) for key, value in item.items()}

    def media_types(self) -> dict[str, dict[str, str]]:
        """Return the field type of each key that held media, by stream."""
        types: dict[str, dict[str, str]] = {}
        for (stream, key), kinds in self._kinds.items():
            kinds = kinds - {"[]"} if "images" in kinds else kinds
            if media := kinds & {"image", "images", "audio"}:
                if len(kinds) > 1:
                    raise Unconvertible(
                        f"sends both {min(media)} and other values in {key!r} of {stream!r}. "
                        "A field has one type, so give each kind of value its own key."
                    )
                types.setdefault(stream, {})[key] = media.pop()
        return types

    def _copy_field(self, stream: str, key: str, value: Any) -> Any:
        kinds = self._kinds[stream, key]
        is_list = isinstance(value, list | tuple)
        if isinstance(value, Image.Image):
            kinds.add("image")
            return self._store_image(value)
        if is_list and value and all(isinstance(each, Image.Image) for each in value):
            kinds.add("images")
            return [self._store_image(each) for each in value]
        if isinstance(value, str) and value.lower().endswith(".wav") and os.path.isfile(value):
            kinds.add("audio")
            return self._store(Path(value).read_bytes(), ".wav")
        if value is not None:
            kinds.add("[]" if is_list and not value else "data")
        return _plain(value, f"{key!r} of {stream!r}")

    def _store_image(self, image: Image.Image) -> str:
        # An image with tiles still to decode has not been changed since it was opened.
        source = getattr(image, "filename", None)
        if source and getattr(image, "tile", None) and not image.tell():
            suffix = f".{image.format or 'img'}".lower()
            return self._store(Path(os.fsdecode(source)).read_bytes(), suffix)
        file, kind = io.BytesIO(), "png" if image.mode in _PNG_MODES else "tiff"
        image.save(file, kind)
        return self._store(file.getvalue(), f".{kind}")

    def _store(self, data: bytes, suffix: str) -> str:
        name = hashlib.sha256(data).hexdigest()[:20] + suffix
        self._folder.mkdir(exist_ok=True)
        (self._folder / name).write_bytes(data)
        return f"../{MEDIA_FOLDER}/{name}"


def _plain(value: Any, place: str, depth: int = 0) -> Any:
    """Copy JSON data. Refuse any other value, since the reference would get a different one."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return encodable("".join(value))  # as a plain str, even if it is a subclass
    if isinstance(value, int):
        return int(value)
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if depth > _MAX_DEPTH:
        raise Unconvertible(f"sends data nested over {_MAX_DEPTH} deep in {place}. Flatten it.")
    if isinstance(value, list | tuple):
        return [_plain(each, place, depth + 1) for each in value]
    if isinstance(value, dict):
        _check_keys(value, place)
        return {key: _plain(each, place, depth + 1) for key, each in value.items()}
    what = value if isinstance(value, float) else f"a value of type {type(value).__name__}"
    raise Unconvertible(
        f"sends {what} in {place}. An item may hold JSON data and, directly under a key, an image "
        "or a list of images. Convert the value in the task."
    )


def _check_keys(mapping: dict[Any, Any], place: str) -> None:
    for key in mapping:
        if not isinstance(key, str):
            raise Unconvertible(f"sends the key {key!r} in {place}. Make each key a string.")
