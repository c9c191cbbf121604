# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Classify each request from the examples, and ask the model when the top two are close."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from chainstream.llm import get_model

CALLS, REQUESTS = 40, 200
RARITY = 0.5
WORD = 1.5
PAIR = 1.7
RIDGE = 0.5
USUAL_DOUBTS = (-0.6, -0.4, -0.3, -0.2, -0.15, -0.1, -0.05, -0.02)
SECOND = 0.9  # how much the runner-up's score adds to the doubt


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


def ask(text: str, labels: list[str]) -> str:
    prompt = (
        f"Request: {text}\nWhich of these is it about? {', '.join(labels)}\nReply with the name."
    )
    return str(get_model().query(prompt)).strip(" \n.`*\"'").lower()


class Budget:
    """Spends the calls on the most doubtful requests, at a pace that lasts to the end."""

    def __init__(self) -> None:
        self.calls = CALLS
        self.doubts = list(USUAL_DOUBTS)

    def spend(self, doubt: float, number: int) -> bool:
        self.doubts.append(doubt)
        affordable = self.calls / max(REQUESTS - number + 1, 1)
        if not self.calls or np.mean(np.greater(self.doubts, doubt)) >= affordable:
            return False
        self.calls -= 1
        return True


def agent(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    table, classifier, budget = [], None, Budget()
    for stream, item in events:
        if stream == "examples":
            table.append(item)
            continue
        if classifier is None:
            classifier = Classifier([x["text"] for x in table], [x["intent"] for x in table])
        scores = classifier.scores(item["text"])
        second, best = np.argsort(scores)[-2:]
        intent = classifier.labels[best]
        if budget.spend(SECOND * scores[second] - scores[best], item["id"]):
            reply = ask(item["text"], classifier.labels)
            intent = reply if reply in classifier.labels else intent
        yield "intents", {"id": item["id"], "intent": intent}
