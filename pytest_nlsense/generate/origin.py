"""Read the generation logs beside a run's agents, so that its report can say what made them."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from pytest_nlsense.case.definition import Case
from pytest_nlsense.generate.log import LOG_FOLDER
from pytest_nlsense.reporting.cost import Generation, Origin, merge_generations
from pytest_nlsense.result import Usage, total_usage

_UNLOGGED = Generation(unlogged=1)


class _Exchange(Struct, frozen=True):
    """The parts of `log.Exchange` that a report needs. Skipping the messages saves most work."""

    finish_reason: str
    usage: Usage
    model: str | None = None
    seconds: float | None = None


class _Settings(Struct, frozen=True):
    model: str | None = None
    strategy: str | None = None
    generation_config: dict[str, Any] = {}


class _Log(Struct, frozen=True):
    settings: _Settings
    finished: bool
    trial_usage: Usage
    exchanges: list[_Exchange]


def read_origins(cases: Iterable[Case]) -> list[Origin]:
    """Total the logs of each generated candidate. A file that several cases run counts once."""
    files = defaultdict(set)
    for case in cases:
        if not case.is_missing and (case.agent.path or "") != case.task.solver:
            files[case.task.suite, case.agent.candidate, case.mode].add(case.agent.path)
    origins = [
        Origin(*key, merge_generations([_read_log(Path(p)) if p else _UNLOGGED for p in paths]))
        for key, paths in sorted(files.items())
    ]
    logged = {o.candidate for o in origins if o.generation.agents > o.generation.unlogged}
    return [origin for origin in origins if origin.candidate in logged]


def _read_log(agent: Path) -> Generation:
    path = agent.parent.parent / LOG_FOLDER / agent.parent.name / f"{agent.stem}.json"
    try:
        log = msgspec.json.decode(path.read_bytes(), type=_Log)
    except (OSError, msgspec.DecodeError, UnicodeError):
        return _UNLOGGED
    if not log.finished:  # it describes an attempt to replace this file
        return _UNLOGGED
    temperature = log.settings.generation_config.get("temperature")
    seconds = [each.seconds for each in log.exchanges if each.seconds is not None]
    return Generation(
        model=log.settings.model,
        served=tuple({each.model for each in log.exchanges if each.model}),
        strategy=log.settings.strategy,
        temperature=float(temperature) if isinstance(temperature, int | float) else None,
        replies=len(log.exchanges),
        seconds=sum(seconds) if len(seconds) == len(log.exchanges) else None,
        usage=total_usage([log.trial_usage, *map(_usage, log.exchanges)]),
    )


def _usage(exchange: _Exchange) -> Usage:
    """Fill in the two counts that the logs of release 0.1 lack."""
    return msgspec.structs.replace(
        exchange.usage,
        unknown=int(exchange.usage.tokens is None),
        truncated=int(exchange.finish_reason == "length"),
    )
