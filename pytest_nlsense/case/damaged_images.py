"""Find an input image that cannot be decoded, which is the task's fault and not an agent's."""

import functools
import io

from pytest_nlsense.data.media import containing_file, file_stamp, read_media
from pytest_nlsense.errors import TaskError
from pytest_nlsense.sandbox.feed import PackedFeed
from pytest_nlsense.text import shorten, shown_path


def check_images(feed: PackedFeed) -> None:
    """Raise TaskError for the first damaged image. This is slow, so passing cases skip it."""
    for name, path in feed.media.items():
        is_image = not name.endswith(".wav")
        if is_image and (problem := _problem(path, file_stamp(containing_file(path)))):
            raise TaskError(
                f"The input image {shorten(shown_path(path), 400)} cannot be decoded: {problem}. "
                "Copy or export it again, or leave its row out."
            )


@functools.lru_cache(maxsize=65536)
def _problem(path: str, stamp: tuple[int, int]) -> str | None:
    from PIL import Image, UnidentifiedImageError

    data = read_media(path)
    try:
        Image.open(io.BytesIO(data)).load()
    except UnidentifiedImageError:
        return "it is in no known image format"
    except Exception as error:  # Pillow's decoders raise many unrelated exceptions
        return str(error).rstrip(".") or type(error).__name__
    return None
