"""Describe what made a row's agents, and turn tokens into money."""

import math
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from pytest_nlsense.result import Usage, total_usage


class Price(Struct, frozen=True):
    """The price of a million prompt tokens, and of a million completion tokens."""

    input: float
    output: float


class Prices(Struct, frozen=True):
    currency: str
    models: dict[str, Price]


class Generation(Struct, frozen=True, kw_only=True):
    """How some agents were written, from their generation logs. Null means unknown."""

    model: str | None = None  # as asked for
    served: tuple[str, ...] = ()  # the names in the endpoint's replies
    strategy: str | None = None
    temperature: float | None = None
    agents: int = 1
    unlogged: int = 0  # agents without a log, so that the totals are incomplete
    replies: int = 0
    seconds: float | None = None
    usage: Usage = Usage()  # includes the calls that drafts made in trials

    @property
    def tokens(self) -> int | None:
        return None if self.unlogged else self.usage.tokens

    @property
    def rounds(self) -> float:
        """Return the mean number of replies that it took to write an agent."""
        return self.replies / max(self.agents - self.unlogged, 1)


class Origin(Struct, frozen=True):
    """The generation of a candidate's agents in one suite and mode."""

    suite: str
    candidate: str
    mode: str
    generation: Generation


class Cost(Struct, frozen=True):
    """The price of writing a row's agents, of their own model calls, and the sum."""

    currency: str
    generation: float | None
    run: float | None
    total: float | None


def merge_generations(parts: Sequence[Generation]) -> Generation:
    """Add up `parts`. A setting on which they disagree is unknown."""
    logged = [part for part in parts if part.agents > part.unlogged]
    settings = {
        name: values.pop()
        for name in ("model", "strategy", "temperature")
        if len(values := {getattr(part, name) for part in logged}) == 1
    }
    seconds = [part.seconds for part in parts if part.seconds is not None]
    return Generation(
        **settings,
        served=tuple(sorted({name for part in parts for name in part.served})),
        agents=sum(part.agents for part in parts),
        unlogged=sum(part.unlogged for part in parts),
        replies=sum(part.replies for part in parts),
        seconds=round(math.fsum(seconds), 6) if len(seconds) == len(parts) else None,
        usage=total_usage(part.usage for part in parts),
    )


def generation_price(prices: Prices, generation: Generation) -> Price | None:
    """Look up the model by the name that was asked for, or else by the names that were served."""
    return prices.models.get(generation.model or "") or common_price(prices, generation.served)


def common_price(prices: Prices, models: Iterable[str]) -> Price | None:
    """Return the price that all `models` have. Usage is not counted for each model."""
    found = {prices.models.get(model) for model in models}
    return found.pop() if len(found) == 1 else None


def cost_of(
    prices: Prices,
    generation: Generation | None,
    usage: Usage,
    models: Mapping[str, str],
    *,
    is_solver: bool,
) -> Cost:
    """Price a row. `usage` is of the run's `models`. A task's own solver is not generated."""
    writing = 0.0 if is_solver else None
    if generation and not generation.unlogged:
        writing = _money(generation.usage, generation_price(prices, generation))
    running = _money(usage, common_price(prices, models.values()))
    total = None if writing is None or running is None else writing + running
    return Cost(prices.currency, writing, running, total)


def _money(usage: Usage, price: Price | None) -> float | None:
    if usage.tokens == 0:
        return 0.0
    if usage.tokens is None or price is None:
        return None
    return (usage.prompt_tokens * price.input + usage.completion_tokens * price.output) / 1e6
