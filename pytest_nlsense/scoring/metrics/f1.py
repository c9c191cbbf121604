"""The `f1` metric: each label's F1 score, averaged, so that the commonest label earns little."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from pytest_nlsense.scoring.field_comparison import Comparer, FieldRule, streams_to_score
from pytest_nlsense.scoring.metric import TimedMetric
from pytest_nlsense.scoring.metrics.accuracy import pair_by_key
from pytest_nlsense.scoring.tally import Counts, Tally, score_of
from pytest_nlsense.scoring.timing import Timing
from pytest_nlsense.tasks.task import Output, Streams


class F1Metric(TimedMetric):
    name = "f1"

    def score_timed(
        self,
        expected: Streams,
        actual: Streams,
        outputs: Sequence[Output],
        timings: Mapping[str, Timing],
    ) -> float:
        return score_of([count_labels(expected, actual, outputs, timings)])


def count_labels(
    expected: Streams, actual: Streams, outputs: Sequence[Output], timings: Mapping[str, Timing]
) -> Tally:
    """Count each label of each field that is not a key. Only a key's first answer can be right."""
    tally: Tally = {}
    for output, wanted, got in streams_to_score(expected, actual, outputs):
        comparer, timing = Comparer(output), timings.get(output.name)
        pairs = pair_by_key(comparer, wanted, got)
        # Inverted, so that an answer within the tolerance of several keys counts once.
        answered = {j: i for i, j in pairs if timing is None or timing.fits(i, j)}
        rules: list[FieldRule | None] = [rule for rule in comparer.declared if not rule.key]
        for rule in rules or [None]:
            true, given = ([_label(comparer, rule, x) for x in side] for side in (wanted, got))
            right = Counter(true[i] for j, i in answered.items() if true[i] == given[j])
            true_counts, given_counts = Counter(true), Counter(given)
            for label in true_counts | given_counts:
                counts = Counts(right[label], true_counts[label], given_counts[label])
                tally[(output.name, rule and rule.name), label] = counts
    return tally


def _label(comparer: Comparer, rule: FieldRule | None, item: Any) -> Hashable:
    if rule is not None:
        return comparer.equality_key(rule, comparer.value(rule, item))
    if comparer.declared:  # only keys, so every item is the same kind of event
        return None
    rules = comparer.rules(item)
    return frozenset((each.name, _label(comparer, each, item)) for each in rules)
