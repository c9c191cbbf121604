"""The suites that tasks belong to, and the parsing of the options that choose them."""

from collections.abc import Iterable
from typing import Literal, get_args

from pytest_nlsense.errors import NlsenseError, did_you_mean

Suite = Literal["core", "perception"]
Split = Literal["practice", "test"]
SUITES: tuple[Suite, ...] = get_args(Suite)
SPLITS: tuple[Split, ...] = get_args(Split)


def named_suites(values: Iterable[str] | None) -> list[Suite]:
    """Return the suites that the values of a `--suite` option name, which may be none."""
    names = [name for value in values or () for name in value.replace(",", " ").split()]
    for name in names:
        if name not in (choices := (*SUITES, "all")):
            raise NlsenseError(f"There is no suite {name!r}. {did_you_mean(name, choices)}")
    return [suite for suite in SUITES if suite in names or "all" in names]
