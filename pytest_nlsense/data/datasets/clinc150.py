"""Load CLINC150's requests to an assistant. clinc150.md describes the columns."""

import itertools
import json
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from pytest_nlsense.data.datasets.common import draw, shuffled

_OUT_OF_SCOPE = "oos"
_Share = Annotated[float, Meta(ge=0, le=1)]
_Count = Annotated[int, Meta(ge=1)]


class Options(Struct, frozen=True):
    splits: tuple[Literal["train", "val", "test"], ...] = ("val", "test")
    # At most this many requests of each intent, and out-of-scope ones, from each split.
    per_intent: Annotated[int, Meta(ge=0)] = 100
    out_of_scope: Annotated[int, Meta(ge=0)] = 1000
    size: _Count = 200  # requests in a recording
    seed: int = 0
    part: tuple[_Share, _Share] = (0, 1)
    min_words: _Count = 1
    max_recordings: _Count | None = None
    rare: tuple[str, ...] = ()
    rare_share: _Share = 0.1
    topic_length: tuple[_Count, _Count] | None = None

    def __post_init__(self) -> None:
        for name in ("part", "topic_length"):
            if (span := getattr(self, name)) and span[0] > span[1]:
                raise ValueError(f"`{name}` must give the lower number first")
        if self.rare and self.topic_length:
            raise ValueError("`rare` and `topic_length` each set the order, so give only one")


def rows(folder: Path, paths: Sequence[str], options: Options) -> Iterator[dict[str, Any]]:
    data = json.loads((folder / "data/data_full.json").read_bytes())
    domains = json.loads((folder / "data/domains.json").read_bytes())
    domain_of = {intent: domain for domain, intents in domains.items() for intent in intents}
    domain_of[_OUT_OF_SCOPE] = _OUT_OF_SCOPE
    uses = Counter(text.lower() for requests in data.values() for text, _ in requests)
    for split in dict.fromkeys(options.splits):
        # A few texts are in two splits, where a table or a workspace would give their label away.
        unique = [each for each in data[split] + data[f"oos_{split}"] if uses[each[0].lower()] == 1]
        # The first requests of each intent come early in the first order, so shuffle again.
        requests = shuffled(_chosen(unique, options), options.seed + 1)
        if options.rare or options.topic_length:
            requests = list(_arranged(requests, domain_of, options, split))
        if options.rare or options.topic_length or options.max_recordings:
            del requests[len(requests) - len(requests) % options.size :]
        if options.max_recordings:
            del requests[options.max_recordings * options.size :]
        for number, (text, intent) in enumerate(requests):
            yield {
                "recording": f"{split}-{number // options.size + 1}",
                "split": split,
                "id": number % options.size + 1,
                "text": text,
                "intent": intent,
                "domain": domain_of[intent],
                "in_scope": intent != _OUT_OF_SCOPE,
                "rare_intent": intent if intent in options.rare else None,
            }


def _chosen(requests: list[list[str]], options: Options) -> Iterator[list[str]]:
    by_intent = defaultdict(list)
    for text, intent in shuffled(requests, options.seed):
        by_intent[intent].append([text, intent])
    for intent, own in by_intent.items():
        start, end = (round(share * len(own)) for share in options.part)
        long_enough = [each for each in own[start:end] if len(each[0].split()) >= options.min_words]
        limit = options.out_of_scope if intent == _OUT_OF_SCOPE else options.per_intent
        yield from long_enough[:limit]


def _arranged(
    requests: list[list[str]], domain_of: dict[str, str], options: Options, split: str
) -> Iterator[list[str]]:
    """Take each request from a seeded group, until that group has none left."""
    groups: dict[object, deque[list[str]]] = defaultdict(deque)
    for text, intent in requests:
        groups[intent in options.rare if options.rare else domain_of[intent]].append([text, intent])
    order: Iterator[object]
    if options.topic_length:
        order = _topics(sorted(map(str, groups)), options.topic_length, (options.seed, split))
    else:
        draws = (draw(options.seed, split, number) for number in itertools.count())
        order = (each < options.rare_share * 2**64 for each in draws)
    for group in itertools.takewhile(groups.get, order):
        yield groups[group].popleft()


def _topics(names: list[str], lengths: tuple[int, int], key: object) -> Iterator[str]:
    topic, (shortest, longest) = None, lengths
    for number in itertools.count() if names else ():
        others = [name for name in names if name != topic] or names
        topic = others[draw(key, "topic", number) % len(others)]
        yield from [topic] * (shortest + draw(key, "length", number) % (longest - shortest + 1))
