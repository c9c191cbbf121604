"""Test agents that watch sensor streams: every task is a pytest case.

The names in `__all__` are public. Every submodule is private.

PYTEST_DONT_REWRITE
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pytest_nlsense.agents.modes import Mode
    from pytest_nlsense.agents.source import Submission
    from pytest_nlsense.api import run_agent, similarity
    from pytest_nlsense.data.source import Source, SourceRequest
    from pytest_nlsense.errors import NlsenseError
    from pytest_nlsense.evaluation.run_task import TaskConfig, run_task
    from pytest_nlsense.generate.generator import Generator
    from pytest_nlsense.result import CaseResult
    from pytest_nlsense.rewards import prompt, reward
    from pytest_nlsense.scoring.metric import Metric
    from pytest_nlsense.tasks.catalog import CodeTask

__version__ = "0.2.0"
__all__ = [
    "CaseResult",
    "CodeTask",
    "Generator",
    "Metric",
    "Mode",
    "NlsenseError",
    "Source",
    "SourceRequest",
    "Submission",
    "TaskConfig",
    "prompt",
    "reward",
    "run_agent",
    "run_task",
    "similarity",
]

# Imported on first use: pytest loads this package in every project that has it installed.
_MODULES = {
    "CaseResult": "result",
    "CodeTask": "tasks.catalog",
    "Generator": "generate.generator",
    "Metric": "scoring.metric",
    "Mode": "agents.modes",
    "NlsenseError": "errors",
    "Source": "data.source",
    "SourceRequest": "data.source",
    "Submission": "agents.source",
    "TaskConfig": "evaluation.run_task",
    "prompt": "rewards",
    "reward": "rewards",
    "run_agent": "api",
    "run_task": "evaluation.run_task",
    "similarity": "api",
}

if not TYPE_CHECKING:  # so that a type checker still rejects a misspelled name

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with importlib.import_module(f"{__name__}.real_time").unfrozen:
            return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
