"""Find the agents in a folder, and match them to the tasks that test them."""

import functools
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.agents.modes import Mode, first_match, reserved_folder_names
from pytest_nlsense.agents.source import Submission, UnreadableSource, read_source
from pytest_nlsense.errors import NlsenseError, nearest
from pytest_nlsense.tasks.catalog import Catalog, TaskEntry, match_key
from pytest_nlsense.tasks.packs import builtin_pack
from pytest_nlsense.text import one_line, printable, shown_path


class AgentMatches(Struct, frozen=True):
    by_task: dict[str, list[Submission]]
    unmatched: list[str]  # a warning for each agent that no task tests


class AgentFile(Struct, frozen=True):
    path: str
    root_name: str
    folders: tuple[str, ...]
    stem: str

    def folder_paths(self) -> list[tuple[str, Path]]:
        """Return the name and the path of each of its `folders`."""
        parents = Path(self.path).parents[: len(self.folders)]
        return list(zip(self.folders, reversed(parents), strict=True))


def agent_files(folder: Path) -> list[AgentFile]:
    if not folder.is_dir():
        problem = "is not a folder" if folder.exists() else "does not exist"
        raise NlsenseError(
            f"The agent folder {shown_path(folder)} {problem}. "
            "Name a folder of agent files, each named after its task: <task>.py."
        )
    files = list(_walk(str(folder), folder.name, (), {os.path.realpath(folder)}))
    if not files:
        raise NlsenseError(
            f"The agent folder {shown_path(folder)} has no agent in it. Add a file named after "
            "its task, <task>.py: `nlsense list` names the tasks, `nlsense new agent` starts one."
        )
    return files


def check_stem(stem: str, what: str) -> None:
    """Reject a file name that would escape its folder, or that discovery would skip."""
    is_safe = stem.isprintable() and not any(char in stem for char in '/\\:*?"<>|')
    if not stem or not is_safe or stem.startswith(("_", ".")) or stem != stem.strip():
        raise NlsenseError(
            f"{what} {stem!r} cannot name a file that pytest would find. "
            "Use letters, digits, - and _, and start with a letter or a digit."
        )


def _walk(folder: str, root: str, parts: tuple[str, ...], parents: set[str]) -> Iterator[AgentFile]:
    """Yield agent files, skipping virtual environments and links back into `parents`."""
    try:
        with os.scandir(folder) as found:
            entries = sorted(found, key=lambda entry: entry.name)
    except OSError as error:
        problem = f"The agent folder {shown_path(folder)} cannot be read: {error.strerror}."
        raise NlsenseError(problem) from None
    for entry in entries:
        if entry.name.startswith(("_", ".")):
            continue
        if entry.is_dir():
            real = os.path.realpath(entry.path)
            if real not in parents and not os.path.exists(os.path.join(real, "pyvenv.cfg")):
                yield from _walk(entry.path, root, (*parts, entry.name), parents | {real})
        elif entry.name.lower().endswith(".py") and entry.is_file():
            yield AgentFile(entry.path, root, parts, entry.name[:-3])


def match_agents(
    files: Sequence[AgentFile],
    others: Iterable[Submission],
    catalog: Catalog,
    modes: Mapping[str, Mode],
) -> AgentMatches:
    """Group agent files and `others`, which come from hooks, by the task that tests them."""
    by_stem: dict[str, list[TaskEntry]] = {}
    for entry in catalog.tasks():
        by_stem.setdefault(match_key(entry.agent), []).append(entry)
    by_name = {match_key(entry.name): entry for entry in catalog.tasks()}
    matches, by_mode = AgentMatches({}, []), _mode_folders(files, modes)

    def warn_unmatched(label: str, stem: str) -> None:
        names = [entries[0].agent for entries in by_stem.values()]
        closest = nearest(stem, names) if len(matches.unmatched) < 50 else None
        hint = (
            f"Did you mean {closest}.py?"
            if closest
            else "If it is a helper, start its name with _."
        )
        if match_key(stem) in _builtin_names():
            hint = "It is a built-in task's: add --nlsense-pack builtin."
        problem = f"{label} matches no task. {hint}"
        if entry := by_name.get(match_key(stem)):
            problem = f"{label} is not run: the task {entry.name} has `agent: {entry.agent}`."
        matches.unmatched.append(printable(problem))

    for file in files:
        stem, sample = file.stem, None
        if match_key(stem) not in by_stem:
            head, _, number = stem.rpartition(".")
            if number.isascii() and number.isdigit() and head:
                stem, sample = head, int(number)
        entries = by_stem.get(match_key(stem), [])
        if not entries:
            warn_unmatched(shown_path(file.path), stem)
            continue
        submission = _submission(file, stem, sample, entries, by_mode)
        for entry in entries:
            matches.by_task.setdefault(entry.name, []).append(submission)
    for submission in others:
        entries = by_stem.get(match_key(submission.task), [])
        if not entries:
            warn_unmatched(
                f"{submission.candidate}'s agent for {submission.task!r}", submission.task
            )
        for entry in entries:
            named = replace(submission, candidate=one_line(submission.candidate))
            matches.by_task.setdefault(entry.name, []).append(named)
    return matches


def _mode_folders(files: Iterable[AgentFile], modes: Mapping[str, Mode]) -> set[Path]:
    """Return the folders that set the mode of their files.

    One named `function` does so only if it holds a function agent: it may be a candidate's.
    """
    reserved, found = reserved_folder_names(modes), set()
    for file in files:
        if modes.keys().isdisjoint(map(str.casefold, file.folders)):
            continue
        named = [path for name, path in file.folder_paths() if name.casefold() in modes]
        found |= {path for path in named if path.name.casefold() in reserved}
        if named[-1] not in found and _mode_of(file, modes) == named[-1].name.casefold():
            found.add(named[-1])
    return found


def _mode_of(file: AgentFile, modes: Mapping[str, Mode]) -> str | None:
    try:
        return first_match(read_source(file.path), modes)
    except UnreadableSource:
        return None


@functools.cache
def _builtin_names() -> set[str]:
    return {match_key(file.stem) for file in builtin_pack().task_files()}


def _submission(
    file: AgentFile,
    stem: str,
    sample: int | None,
    entries: Sequence[TaskEntry],
    by_mode: Collection[Path],
) -> Submission:
    """Derive the mode and the candidate's name from the folders above an agent file."""
    domains = {match_key(part) for entry in entries for part in entry.domain.split("/")}
    mode, name_parts = None, []
    for folder, path in file.folder_paths():
        if path in by_mode:
            mode = folder.casefold()
        elif match_key(folder) not in domains:
            name_parts.append(folder)
    candidate = one_line("/".join(name_parts) or file.root_name)
    return Submission(task=stem, candidate=candidate, path=file.path, mode=mode, sample=sample)
