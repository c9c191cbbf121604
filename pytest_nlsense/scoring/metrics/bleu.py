"""Unsmoothed sentence BLEU for many pairs of texts at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from pytest_nlsense.scoring.alignment.exhaustive import Floats
from pytest_nlsense.scoring.alignment.matrix import deduplicate
from pytest_nlsense.scoring.budget import WorkBudget

_MAX_ORDER = 4
_STEPS_PER_CHARACTER = 500
_STEPS_PER_TOKEN = 10_000
_STEPS_PER_PAIR = 50
_STEPS_PER_SHARED_GRAM = 5

# An n-gram and its occurrence number within its text. The number of these that two texts share
# is BLEU's clipped count.
_NGram = tuple[tuple[str, ...], int]


class BleuScores:
    """The BLEU of each actual text against each expected one. None scores 0."""

    def __init__(
        self, expected: Sequence[str | None], actual: Sequence[str | None], budget: WorkBudget
    ) -> None:
        texts, self._inverse = deduplicate(actual)
        self._present = np.array([text is not None for text in actual])
        budget.spend(len(expected) * len(texts) * _STEPS_PER_PAIR)
        self._expected = [None if text is None else _tokenize(text, budget) for text in expected]

        # For each expected gram, its cells in a table of orders by actual texts.
        cells: dict[_NGram, list[int]] = {
            gram: [] for tokens in self._expected for gram in _ngrams(tokens or [])
        }
        lengths = []
        for j, text in enumerate(texts):
            lengths.append(len(tokens := _tokenize(text, budget)))
            for gram in _ngrams(tokens):
                if gram in cells:
                    cells[gram].append((len(gram[0]) - 1) * len(texts) + j)
        arrays = {gram: np.array(found) for gram, found in cells.items() if found}
        self._shared = [
            [arrays[gram] for gram in _ngrams(tokens or []) if gram in arrays]
            for tokens in self._expected
        ]
        budget.spend(sum(sum(map(len, row)) for row in self._shared) * _STEPS_PER_SHARED_GRAM)
        self._lengths = np.array(lengths, np.float64)
        self._gram_counts = self._lengths - np.arange(_MAX_ORDER)[:, None]

    def rows(self, start: int, stop: int) -> Floats:
        scores = np.zeros((stop - start, len(self._lengths)))
        counts, lengths = self._gram_counts, np.maximum(self._lengths, 1)
        for row, i in zip(scores, range(start, stop), strict=True):
            tokens = self._expected[i]
            if tokens == []:
                row[:] = self._lengths == 0
            elif tokens and self._shared[i]:
                hits = np.bincount(np.concatenate(self._shared[i]), minlength=counts.size)
                precisions = np.ones_like(counts)  # stays 1 for orders longer than the text
                np.divide(hits.reshape(counts.shape), counts, out=precisions, where=counts > 0)
                mean = precisions.prod(axis=0) ** (1 / np.minimum(lengths, _MAX_ORDER))
                brevity = np.exp(np.minimum(0, 1 - len(tokens) / lengths))
                row[:] = mean * brevity * (self._lengths > 0)
        found: Floats = scores.take(self._inverse, axis=1) * self._present
        return found


def _tokenize(text: str, budget: WorkBudget) -> list[str]:
    budget.spend(len(text) * _STEPS_PER_CHARACTER)  # before the tokens take up memory
    tokens = text.split()
    budget.spend(len(tokens) * _STEPS_PER_TOKEN)
    return tokens


def _ngrams(tokens: list[str]) -> Iterator[_NGram]:
    seen: dict[tuple[str, ...], int] = {}
    for order in range(1, _MAX_ORDER + 1):
        for gram in zip(*(tokens[offset:] for offset in range(order)), strict=False):
            seen[gram] = occurrence = seen.get(gram, 0) + 1
            yield gram, occurrence
