"""Stop running agents that call a model, once an outage has broken several cases."""

import functools
import re
from collections.abc import Iterable

from pytest_nlsense.gateway.endpoint import ModelFault
from pytest_nlsense.gateway.proxy import ModelUse

# Source code only suggests that an agent will make a call, so a small run never relies on it.
_BROKEN_BEFORE_OPENING = 10
# Each client's name, and the methods with which it sends a request.
_CLIENTS = {
    "get_model": "query|query_many",
    "openai": "create|parse",
    "langchain_openai": r"a?(invoke|batch|stream|embed_\w+)",
    "OPENAI_BASE_URL": "request|post|urlopen",
}


class CircuitBreaker:
    def __init__(self) -> None:
        self._faults: list[str] = []

    def record(self, use: ModelUse) -> None:
        if use.outage and use.fault:
            self._faults.append(use.fault)

    def check(self, sources: Iterable[str]) -> None:
        """Raise the outage's fault if the breaker is open and one of `sources` calls a model."""
        if len(self._faults) >= _BROKEN_BEFORE_OPENING and any(map(_calls_model, sources)):
            raise ModelFault(self._faults[0])


@functools.lru_cache(maxsize=16)
def _calls_model(source: str) -> bool:
    code = re.sub(r"(?m)^\s*#.*", "", source)
    return any(
        name in code and re.search(rf"\.({methods})[(,]", code)
        for name, methods in _CLIENTS.items()
    )
