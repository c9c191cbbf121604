"""Check a task that has recordings, by its own metric and threshold, on both splits."""

from collections.abc import Sequence

from pytest_nlsense.case.recordings import Recording
from pytest_nlsense.errors import TaskError
from pytest_nlsense.scoring.pooling import pooled_grade, tally
from pytest_nlsense.scoring.verdict import Emitted, PassRule


def check_split(split: str, recordings: Sequence[Recording], rule: PassRule) -> None:
    """Raise TaskError if a split expects nothing, or if answering only at the end would pass.

    Answers that are made from the right one, such as emitting it twice, are not tried: where the
    threshold is far below 1, they need the labels and so are not lazy.
    """
    for output in rule.outputs:
        if not any(recording.expected.outputs[output.name] for recording in recordings):
            raise TaskError(
                f"No {split} recording expects an item on {output.name!r}. Choose "
                "`recordings.practice` so that both splits hold the same kinds of event."
            )
    answers = {"emitting nothing": [Emitted({})] * len(recordings)}
    if any(output.deadline is not None for output in rule.outputs):
        answers["emitting the right items only at the end"] = list(map(_held_back, recordings))
    for name, sides in answers.items():
        pairs = zip(recordings, sides, strict=True)
        grade = pooled_grade(rule, [tally(rule, each.expected, side) for each, side in pairs])
        if grade.passed:
            raise TaskError(
                f"On the {split} recordings, {name} would pass: it scores {grade.score:.3f}, and "
                f"the threshold is {grade.threshold:g}. Raise the threshold, or use a metric that "
                "judges time (`aligned` or `f1`) with a shorter deadline."
            )


def _held_back(recording: Recording) -> Emitted:
    right, end = recording.expected.outputs, recording.prepared.timeline.end
    return Emitted(right, {name: [end] * len(items) for name, items in right.items()})
