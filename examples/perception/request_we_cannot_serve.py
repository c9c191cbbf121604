# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Flag a request that fits no intent well, and that has words which no example has."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

RARITY = 0.5
WORD = 1.5
PAIR = 1.7
RIDGE = 0.3
NEAREST = 0.3  # the weight of the likeness to the nearest example
UNKNOWN = 0.3  # the weight of the share of unknown words
SHARE = 0.16  # of requests to flag
USUAL_FIT = 0.25  # the limit, until enough requests have been seen
SETTLING = 50  # requests


def terms(text: str) -> Counter[str]:
    """Count a request's words, pairs of words, and runs of three to five characters."""
    words = re.findall(r"[a-z]+|0", re.sub(r"\d+", "0", text.lower().replace("'", "")))
    found = Counter(f"{a}+{b}" for a, b in pairwise(["^", *words, "$"]))
    for word in words:
        padded = f" {word} "
        found[f"={word}"] += 1
        found.update(padded[i : i + n] for n in (3, 4, 5) for i in range(len(padded) - n + 1))
    return found


class Examples:
    """Finds a request's TF-IDF cosine similarity with each example."""

    def __init__(self, texts: list[str]) -> None:
        counts = [terms(text) for text in texts]
        self.size = len(texts)
        self.frequency = Counter(term for each in counts for term in each)
        postings = defaultdict(list)
        for number, each in enumerate(counts):
            for term, weight in self.weights(each).items():
                postings[term].append((number, weight))
        self.index = {term: np.array(pairs) for term, pairs in postings.items()}
        self.gram = np.array([self.similarities(each) for each in counts])

    def weights(self, counts: Counter[str]) -> dict[str, float]:
        raw = {
            term: math.sqrt(count)
            * (1 + math.log(self.size / (1 + self.frequency[term]))) ** RARITY
            * (WORD if term[0] == "=" else PAIR if "+" in term else 1)
            for term, count in counts.items()
        }
        norm = math.hypot(*raw.values())
        return {term: weight / norm for term, weight in raw.items()}

    def similarities(self, counts: Counter[str]) -> Any:
        known = {t: weight for t, weight in self.weights(counts).items() if t in self.index}
        if not known:
            return np.zeros(self.size)
        postings = [self.index[term] for term in known]
        numbers, weights = np.concatenate(postings).T
        products = weights * np.repeat([*known.values()], [len(each) for each in postings])
        return np.bincount(numbers.astype(int), products, self.size)


class Classifier:
    """Kernel ridge regression, with a score for each label."""

    def __init__(self, texts: list[str], labels: list[str]) -> None:
        self.examples, self.labels = Examples(texts), sorted(set(labels))
        targets = np.equal.outer(np.array(labels, object), self.labels).astype(float)
        self.weights = np.linalg.solve(self.examples.gram + RIDGE * np.eye(len(texts)), targets)

    def scores(self, text: str) -> Any:
        return self.examples.similarities(terms(text)) @ self.weights


def fit(classifier: Classifier, text: str) -> float:
    examples, counts = classifier.examples, terms(text)
    similarities = examples.similarities(counts)
    unknown = np.mean([term not in examples.index for term in counts if term[0] == "="] or [1])
    best = (similarities @ classifier.weights).max()
    return float(best + NEAREST * similarities.max() - UNKNOWN * unknown)


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    table, classifier, fits = [], None, []
    for stream, item in events:
        if stream == "examples":
            table.append(item)
            continue
        if classifier is None:
            classifier = Classifier([x["text"] for x in table], [x["intent"] for x in table])
        fits.append(fit(classifier, item["text"]))
        limit = np.average([USUAL_FIT, np.quantile(fits, SHARE)], weights=[SETTLING, len(fits)])
        if fits[-1] < limit:
            yield "flags", {"id": item["id"]}
