# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
"""Page when trouble is clear, and ask the model when a page could well be right or wrong."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from chainstream.llm import get_model

CALLS, REQUESTS = 6, 200
RARITY = 1.0
WORD = 1.0
PAIR = 1.0
RIDGE = 0.1
USUAL_DOUBTS = (*[0.0] * 40, 0.02, 0.05, 0.1, 0.3)
SHARPNESS = 20.0
PAGE_FROM = 0.55
# Other ways to put each kind of trouble, which are added to its two examples.
WORDINGS = {
    "account_blocked": ("why is my bank account blocked", "account is frozen, locked or on hold"),
    "card_declined": ("why was my card declined", "card rejected, denied, did not work at a store"),
    "damaged_card": ("my card is damaged", "card cracked, broken, bent, melted, scratched, chewed"),
    "find_phone": ("find my phone", "lost or misplaced my cellphone, locate where it is"),
    "freeze_account": ("please freeze my account", "block, lock or put a stop on my bank account"),
    "jump_start": ("how to jump start a car", "car battery is dead, will not start, jumper cables"),
    "lost_luggage": ("my luggage is lost", "missing bag, baggage or suitcase after my flight"),
    "report_fraud": ("report fraud", "fraudulent, suspicious or unauthorized charge or activity"),
    "report_lost_card": ("report my card lost", "my credit card is missing or was stolen"),
}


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
            table += [{"text": t, "intent": name} for name, own in WORDINGS.items() for t in own]
            classifier = Classifier([x["text"] for x in table], [x["intent"] for x in table])
        odds = np.exp(SHARPNESS * classifier.scores(item["text"]))
        chances = {name: odds[classifier.labels.index(name)] / odds.sum() for name in WORDINGS}
        intent = max(chances, key=chances.__getitem__)
        page = chances[intent] > PAGE_FROM
        if budget.spend(min(sum(chances.values()), 1 - chances[intent]), item["id"]):
            intent = ask(item["text"], classifier.labels)
            page = intent in WORDINGS
        if page:
            yield "pages", {"id": item["id"], "intent": intent}
