"""Turn a ChainStream batch log into a candidate's agents and their generation logs."""

import json
import os
import re
from pathlib import Path, PureWindowsPath
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from pytest_nlsense.agents.discovery import check_stem
from pytest_nlsense.decoding import decode_text
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.generate.log import FORMAT, LOG_FOLDER, Exchange, GenerationLog
from pytest_nlsense.result import Usage, total_usage
from pytest_nlsense.text import encodable, shown_path

LOG_NAME = "test_log.json"
REPORT_FOLDER = "task_reports"
_MODES = {"chainstream": "listener", "native_python": "batch", "langchain": "batch", None: "stream"}
_Count = Annotated[int, Meta(ge=0, le=10**12)]
_T = TypeVar("_T")


class _Tokens(Struct):
    prompt_tokens: _Count | None = None
    completion_tokens: _Count | None = None


class _Entry(Struct):
    """One attempt at a task. Its place in the task's list is its sample number."""

    report_path: str | None = None
    latency: Annotated[float, Meta(ge=0, le=1e9)] | None = None
    tokens: _Tokens | None = None
    loop_count: Annotated[int, Meta(ge=0, le=1000)] | None = None


class _Generator(Struct):
    generator_class_name: str | None = None


class _Log(Struct):
    task_reports: dict[str, list[_Entry]]
    generator: _Generator | None = None


class _SandboxInfo(Struct):
    agent_code: str | None
    sandbox_type: str | None = None


class _Report(Struct):
    sandbox_info: _SandboxInfo


class ImportedLog(Struct):
    files: dict[str, bytes] = {}  # by path in the candidate's folder
    usages: list[Usage] = []  # one for each agent
    tasks: set[str] = set()
    left_out: list[str] = []  # for each attempt with no usable report: which one, and why


def find_log(name: str) -> Path:
    """Return the log's file, given that or its folder."""
    return Path(os.path.abspath(Path(name, LOG_NAME) if os.path.isdir(name) else name))


def default_candidate(log: Path) -> str:
    """Return the name of the log's folder, without the time at which the run started."""
    return re.sub(r"^\d{4}(?:[-_]\d\d){5}_(?=.)", "", log.parent.name)


def convert_log(path: Path, model: str | None) -> ImportedLog:
    try:
        log = _read_json(path, _Log)
    except ValueError as error:
        raise NlsenseError(
            f"{shown_path(path)} is not a ChainStream batch log: {error}. "
            f"Name a run's {LOG_NAME}, or its folder."
        ) from None
    strategy = log.generator and log.generator.generator_class_name
    settings = {"model": model, "strategy": strategy, "imported_from": "ChainStream"}
    result = ImportedLog()
    has_samples = any(len(entries) > 1 for entries in log.task_reports.values())
    for task, entries in log.task_reports.items():
        check_stem(task, f"In {shown_path(path)}, the task")
        # A report's name has the time in seconds, so two quick attempts can share one file.
        last_to_write = {entry.report_path: entry for entry in entries}
        for sample, entry in enumerate(entries, 1):
            stem = f"{task}.{sample}" if has_samples else task
            try:
                if entry.report_path and last_to_write[entry.report_path] is not entry:
                    raise ValueError("a later attempt overwrote its report")
                mode, code = _read_agent(entry, path.parent)
            except ValueError as error:
                result.left_out.append(f"{stem} ({error})")
                continue
            exchanges = _exchanges(entry, code)
            usage = total_usage(each.usage for each in exchanges)
            generation = GenerationLog(FORMAT, settings, True, usage, Usage(), exchanges)
            result.files[f"{LOG_FOLDER}/{mode}/{stem}.json"] = _to_json(generation)
            result.files[f"{mode}/{stem}.py"] = code.encode()
            result.usages.append(usage)
            result.tasks.add(task)
    result.files[f"{LOG_FOLDER}/settings.json"] = _to_json({"format": FORMAT, **settings})
    return result


def _read_agent(entry: _Entry, folder: Path) -> tuple[str, str]:
    """Return the mode and the source of the agent in an attempt's report."""
    if not entry.report_path:
        raise ValueError("the run saved no report")
    # The path is from the machine that made the log. A merged log names several runs' folders.
    recorded = PureWindowsPath(entry.report_path)
    places = (
        folder / REPORT_FOLDER / recorded.name,
        folder.parent / recorded.parent.parent.name / REPORT_FOLDER / recorded.name,
        Path(entry.report_path),
    )
    try:
        info = _read_json(next(filter(os.path.isfile, places), places[0]), _Report).sandbox_info
    except ValueError as error:
        raise ValueError(f"{recorded.name}: {error}") from None
    if info.sandbox_type not in _MODES:
        raise ValueError(f"{recorded.name}: the sandbox {info.sandbox_type!r} is unknown")
    # A generator that wrote no code gets an empty file, which fails as it did there.
    return _MODES[info.sandbox_type], encodable(info.agent_code or "")


def _exchanges(entry: _Entry, code: str) -> list[Exchange]:
    """Build an exchange for each round. The log has only totals, which go in the last one."""
    tokens, rounds = entry.tokens or _Tokens(), entry.loop_count or 1
    prompt, completion = tokens.prompt_tokens, tokens.completion_tokens
    usage = Usage(
        calls=rounds,
        prompt_tokens=prompt or 0,
        completion_tokens=completion or 0,
        unknown=rounds if prompt is None or completion is None else 0,
    )
    earlier = [Exchange([], "", "stop", Usage(), seconds=0.0)] * (rounds - 1)
    return [*earlier, Exchange([], code, "stop", usage, seconds=entry.latency)]


def _read_json(path: Path, shape: type[_T]) -> _T:
    """Read a file that Python's `json` wrote, which may hold NaN. Raise ValueError if it cannot."""
    try:
        return msgspec.convert(json.loads(decode_text(path.read_bytes())), shape, strict=False)
    except OSError as error:
        raise ValueError(str(error.strerror).lower()) from None
    except (RecursionError, msgspec.ValidationError) as error:
        raise ValueError(error) from None


def _to_json(data: object) -> bytes:
    return json.dumps(msgspec.to_builtins(data), indent=2).encode() + b"\n"
