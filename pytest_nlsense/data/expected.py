"""Read and write expected items, in the task file or in a JSON Lines file."""

import os
from pathlib import Path
from typing import Any

from pytest_nlsense.atomic import atomic_write
from pytest_nlsense.data.column import short_repr
from pytest_nlsense.data.errors import CastError, as_task_errors
from pytest_nlsense.data.file_lookup import DataFile
from pytest_nlsense.data.jsonable import to_jsonable
from pytest_nlsense.data.readers.json import parse_documents
from pytest_nlsense.data.readers.text import read_utf8
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.task import Output


def read_expected(output: Output) -> list[Any]:
    """Return the items of an output that has `items` or `path`. An empty file has no items."""
    with as_task_errors(f"output {output.name!r}: "):
        if output.path is None:
            return _jsonable_items(output.items or [], "`items`")
        return _read_lines(output.path)


def write_expected(path: str | Path, items: list[Any]) -> None:
    """Replace the file atomically, so that a crash or a reader never sees half of it."""
    import json

    lines = [json.dumps(item, ensure_ascii=False) for item in _jsonable_items(items, str(path))]
    data = "".join(f"{line}\n" for line in lines).encode()
    target = Path(os.path.realpath(path))
    if target.suffix.lower() == ".gz":
        import gzip

        data = gzip.compress(data, mtime=0)
    try:
        atomic_write(target, data)
    except OSError as error:
        raise TaskError(f"{path} cannot be written: {error.strerror}.") from None


def _read_lines(path: str) -> list[Any]:
    if not os.path.exists(path):
        raise TaskError(
            f"{path} does not exist. Write the expected items there, one JSON value a line, "
            "or accept an agent's output with --nlsense-update."
        )
    data = read_utf8(DataFile(Path(path)), allow_empty=True)
    documents = parse_documents(data, path, by_line=True)
    items = documents.values
    # An array is the list of items, but on a single line it is one JSON Lines item.
    if len(items) == 1 and isinstance(items[0], list) and b"\n" in data.strip():
        items = items[0]
    return items if documents.is_jsonable else _jsonable_items(items, path)


def _jsonable_items(items: list[Any], name: str) -> list[Any]:
    results = []
    for number, item in enumerate(items, 1):
        try:
            results.append(to_jsonable(item))
        except CastError:
            raise TaskError(
                f"{name}, item {number}: {short_repr(item)} is not JSON data."
            ) from None
    return results
