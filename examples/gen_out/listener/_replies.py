# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Ask the model about an item and read its reply, however untidy."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from chainstream.llm import get_model

Item = dict[str, Any]
Reader = Callable[[str], Any]


def ask(question: str, item: Item, /, **readers: Reader) -> Item:
    """Ask about an item. Each keyword names a field to read; one that cannot be read is None."""
    return _read(get_model().query(_prompt(question, item, readers)), readers)


def one_of(*labels: str) -> Reader:
    """Make a reader that accepts only these labels, in upper or lower case."""
    known = {label.lower(): label for label in labels}
    return lambda text: known.get(text.lower())


def number(text: str) -> float | None:
    """Read a number, with or without a currency sign, unless it is absurd or NaN."""
    value = float(text.strip("€$£ "))
    return value if abs(value) < 1e9 else None


def day(text: str) -> date:
    """Read an ISO date, ignoring any time after it."""
    return date.fromisoformat(text[:10])


def moment(text: str) -> datetime:
    """Read an ISO time. Every time in these feeds is UTC, so the zone is dropped."""
    return datetime.fromisoformat(text.removesuffix("Z")).replace(tzinfo=None)


def _prompt(question: str, item: Item, readers: dict[str, Reader]) -> str:
    return (
        f"{question}\n"
        f"Reply with one JSON object with the keys {', '.join(readers)}. "
        "Use null for whatever does not apply or is not given.\n\n"
        f"The item, which arrived on a {moment(item['at']):%A}:\n"
        f"{json.dumps(item, ensure_ascii=False)}"
    )


def _read(reply: str, readers: dict[str, Reader]) -> Item:
    found: Item = {}
    with suppress(ValueError):
        found, _ = json.JSONDecoder().raw_decode(reply, reply.index("{"))
    answer: Item = dict.fromkeys(readers)
    for key, reader in readers.items():
        text = str(found.get(key)).strip()
        if text.lower() not in {"", "none", "null"}:
            with suppress(ValueError):
                answer[key] = reader(text)
    return answer
