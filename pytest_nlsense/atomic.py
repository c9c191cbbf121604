"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def draft_for(target: Path) -> Iterator[Path]:
    """A path beside `target`, to write and then move onto it. If it is not moved, it is removed."""
    target.parent.mkdir(parents=True, exist_ok=True)
    # The dot keeps what a kill leaves behind from being taken for an agent, a task or data.
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
