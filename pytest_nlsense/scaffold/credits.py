"""Copy the source, licence and credit of a task's data into a workspace."""

import re
from collections.abc import Mapping
from pathlib import Path

from pytest_nlsense.data.datasets.source import PublicSource
from pytest_nlsense.data.source import Source
from pytest_nlsense.scaffold.practice_pack import Files
from pytest_nlsense.tasks.task import Task

_ROW_STARTS = (b"| Source |", b"| Licence |", b"| Credit |")
_LICENCE_FILE = re.compile(rb"`((?:LICEN[CS]E|COPYING)[\w.-]*)`")


def credit_files(task: Task, sources: Mapping[str, Source]) -> Files:
    """Return a short card for each data set, and the licence files that the cards name."""
    files: Files = {}
    for stream in task.inputs:
        source = sources.get(stream.use or "")
        if isinstance(source, PublicSource):
            # The manifest itself stays out: its file names and hashes can give test labels away.
            manifest = f"the commit in `{source.card.with_suffix('.toml').name}`"
            rows = _rows(source.card).replace(manifest.encode(), f"commit {source.commit}".encode())
            files |= _card(source.name, rows, source.card.parent)
        elif stream.path and Path(stream.path).is_relative_to(task.data_dir):
            folder = Path(stream.path).parent
            files |= _card(folder.name, _rows(folder / "README.md"), folder)
    return files


def _rows(card: Path) -> bytes:
    """Return a card's credit. The rest of it describes the test recordings too."""
    lines = card.read_bytes().splitlines() if card.is_file() else []
    return b"".join(line + b"\n" for line in lines if line.startswith(_ROW_STARTS))


def _card(name: str, rows: bytes, folder: Path) -> Files:
    if not rows:
        return {}
    named = (folder / each.decode() for each in _LICENCE_FILE.findall(rows))
    licences = {f"credits/{name}/{x.name}": x.read_bytes() for x in named if x.is_file()}
    card = f"credits/{name}/README.md" if licences else f"credits/{name}.md"
    return licences | {card: b"| | |\n|---|---|\n" + rows}
