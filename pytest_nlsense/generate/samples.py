"""Read candidates from JSON Lines files of replies, for `--nlsense-samples`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pytest_nlsense.agents.source import Submission
from pytest_nlsense.decoding import DecodingError, decode_text
from pytest_nlsense.errors import NlsenseError, nearest
from pytest_nlsense.generate.reply_code import reply_code
from pytest_nlsense.registry import Registry
from pytest_nlsense.tasks.catalog import Catalog, match_key
from pytest_nlsense.text import encodable, one_line, shown_path

_KEYS = ("task", "reply", "code", "candidate", "mode")
_EXAMPLE = '{"task": "rest_reminder", "reply": "..."}'
_NO_CODE = 'raise RuntimeError("The reply contained no Python code.")\n'


def read_samples(paths: Iterable[Path], catalog: Catalog, registry: Registry) -> list[Submission]:
    """Return a submission for each line. Several for one task are numbered in the order read."""
    found = []
    for path in paths:
        stems = {match_key(entry.agent): entry.agent for entry in catalog.tasks()}
        for number, line in _lines(path):
            try:
                found.append(_submission(_record(line), path.stem, stems, catalog, registry))
            except NlsenseError as error:
                raise NlsenseError(f"{shown_path(path)}:{number}: {error}") from None
    return list(_numbered(found))


def _lines(path: Path) -> list[tuple[int, str]]:
    try:
        text = decode_text(path.read_bytes())
    except OSError as error:
        problem = f"The samples file {shown_path(path)} cannot be read: {error.strerror}."
        raise NlsenseError(problem) from None
    except DecodingError as error:
        raise NlsenseError(f"{shown_path(path)}:{error.line}: {error}. Save it as UTF-8.") from None
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise NlsenseError(f"{shown_path(path)} has no samples. Each is a line such as {_EXAMPLE}.")
    return lines


def _record(line: str) -> dict[str, str]:
    """Return a line's known keys. Others are ignored, since harnesses add their own."""
    try:
        record: Any = json.loads(line)
    except (ValueError, RecursionError) as error:
        detail = f"{error.msg}, column {error.colno}" if hasattr(error, "colno") else error  # type: ignore[union-attr]
        raise NlsenseError(
            f"the line is not JSON ({detail}). Write one object on each line, such as {_EXAMPLE}."
        ) from None
    if not isinstance(record, dict):
        raise NlsenseError(
            f"the line is not an object. Write one on each line, such as {_EXAMPLE}."
        )
    known = {key: record[key] for key in _KEYS if record.get(key) is not None}
    for key, value in known.items():
        if not isinstance(value, str):
            raise NlsenseError(f"`{key}` must be text, not {json.dumps(value):.60}.")
    if "task" not in known:
        close = nearest("task", record.keys() - _KEYS)
        found = f" (it has {close!r})" if close else ""
        raise NlsenseError(f"the line has no `task`{found}. Give it the task's name.")
    if ("reply" in known) == ("code" in known):
        raise NlsenseError(
            "the line needs either `reply`, a model's raw text, or `code`, the agent's source, "
            "and not both. For a request that failed, write an empty `reply`."
        )
    return {key: encodable(value) for key, value in known.items()}


def _submission(
    record: dict[str, str], file: str, stems: dict[str, str], catalog: Catalog, registry: Registry
) -> Submission:
    stem = stems.get(match_key(record["task"])) or catalog.find(record["task"]).agent
    mode = registry.mode(record["mode"]).name if "mode" in record else None
    code = record.get("code")
    if code is None:
        code = reply_code(record["reply"], mode, registry)[0] or _NO_CODE
    candidate = one_line(record.get("candidate", "").strip() or file)
    return Submission(task=stem, candidate=candidate, code=code, mode=mode)


def _numbered(found: list[Submission]) -> Iterator[Submission]:
    # Lines that state their modes are counted by mode, like the files of mode folders.
    unstated = {(each.task, each.candidate) for each in found if each.mode is None}
    keys = [
        (each.task, each.candidate, None if (each.task, each.candidate) in unstated else each.mode)
        for each in found
    ]
    totals = Counter(keys)
    seen: Counter[object] = Counter()
    for key, each in zip(keys, found, strict=True):
        seen[key] += 1
        yield replace(each, sample=seen[key]) if totals[key] > 1 else each
