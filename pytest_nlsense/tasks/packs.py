"""Find packs: folders with `tasks/`, `raw_data/` and `reference_agents/`."""

import functools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.text import shown_path

TASK_SUFFIXES = (".yaml", ".yml")


class Pack(Struct, frozen=True):
    root: Path

    @property
    def name(self) -> str:
        return "builtin" if self == builtin_pack() else self.root.name

    @property
    def tasks(self) -> Path:
        return self.root / "tasks"

    @property
    def raw_data(self) -> Path:
        return self.root / "raw_data"

    @property
    def reference_agents(self) -> Path:
        return self.root / "reference_agents"

    @property
    def folders(self) -> tuple[Path, Path, Path]:
        return self.tasks, self.raw_data, self.reference_agents

    def task_files(self) -> Iterator[Path]:
        """Yield every YAML file under `tasks/`, in the same order on every machine."""
        for folder, subfolders, names in os.walk(self.tasks):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            for name in sorted(names):
                if has_task_suffix(name) and not name.startswith("."):
                    yield Path(folder, name)

    def domain_of(self, file: Path) -> str:
        start = len(self.root.parts) + 1
        inside = file.parts[:start] == (*self.root.parts, "tasks")
        return "/".join(file.parts[start:-1]) if inside else ""


@functools.cache
def builtin_pack() -> Pack:
    package = Path(__file__).resolve().parent.parent
    # A wheel carries the pack inside the package; in a checkout it is the root.
    return Pack(package / "_builtin" if (package / "_builtin").is_dir() else package.parent)


def pack_of(file: Path) -> Pack:
    """Return a task file's pack. Outside any `tasks/` folder, that is the file's own folder."""
    tasks = next((parent for parent in file.parents if parent.name == "tasks"), None)
    return Pack(tasks.parent if tasks else file.parent)


def has_task_suffix(name: str | os.PathLike[str]) -> bool:
    """Check whether a TASK argument is a file path, and not a task name."""
    return os.fspath(name).lower().endswith(TASK_SUFFIXES)


def looks_like_task(file: Path) -> bool:
    """Guess, without parsing, whether a YAML file is a task and not another tool's file."""
    try:
        with file.open("rb") as opened:
            return b"nlsense" in opened.read(4 << 20).replace(b"\0", b"")
    except OSError:
        return False


def choose_packs(named: Sequence[str | os.PathLike[str]], defaults: Sequence[Path]) -> list[Pack]:
    """Return the named packs, or the first of `defaults` that is a pack, or the built-in pack."""
    if not named:
        for pack in (Pack(folder.resolve()) for folder in defaults):
            if any(map(looks_like_task, pack.task_files())):
                return [pack]
        return [builtin_pack()]
    packs = [builtin_pack() if name == "builtin" else Pack(Path(name).resolve()) for name in named]
    for pack in packs:
        if not pack.tasks.is_dir():
            problem = "has no tasks/ folder" if pack.root.is_dir() else "is not a folder"
            raise NlsenseError(
                f"The pack {shown_path(pack.root)} {problem}. "
                "Name the folder that holds tasks/, or `builtin`."
            )
    return list(dict.fromkeys(packs))
