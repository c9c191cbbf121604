"""Load CLINC150's requests to an assistant. clinc150.md describes the columns."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from pytest_nlsense.data.datasets.common import shuffled

_OUT_OF_SCOPE = "oos"


class Options(Struct, frozen=True):
    splits: tuple[Literal["train", "val", "test"], ...] = ("val", "test")
    # At most this many requests of each intent, and out-of-scope ones, from each split.
    per_intent: Annotated[int, Meta(ge=0)] = 100
    out_of_scope: Annotated[int, Meta(ge=0)] = 1000
    size: Annotated[int, Meta(ge=1)] = 200  # requests in a recording
    seed: int = 0


def rows(folder: Path, paths: Sequence[str], options: Options) -> Iterator[dict[str, Any]]:
    data = json.loads((folder / "data/data_full.json").read_bytes())
    domains = json.loads((folder / "data/domains.json").read_bytes())
    domain_of = {intent: domain for domain, intents in domains.items() for intent in intents}
    for split in dict.fromkeys(options.splits):
        requests = _limited(data[split] + data[f"oos_{split}"], options)
        # The first requests of each intent come early in the first order, so shuffle again.
        for number, (text, intent) in enumerate(shuffled(requests, options.seed + 1)):
            yield {
                "recording": f"{split}-{number // options.size + 1}",
                "split": split,
                "id": number % options.size + 1,
                "text": text,
                "intent": intent,
                "domain": domain_of.get(intent, _OUT_OF_SCOPE),
                "in_scope": intent != _OUT_OF_SCOPE,
            }


def _limited(requests: list[list[str]], options: Options) -> Iterator[list[str]]:
    taken: Counter[str] = Counter()
    for text, intent in shuffled(requests, options.seed):
        taken[intent] += 1
        limit = options.out_of_scope if intent == _OUT_OF_SCOPE else options.per_intent
        if taken[intent] <= limit:
            yield [text, intent]
