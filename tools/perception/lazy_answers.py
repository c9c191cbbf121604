"""Measure a task's lazy answers: each kind is fitted on practice, and scored on test.

usage: python tools/perception/lazy_answers.py TASK...
"""

import argparse
import sys
from typing import NamedTuple

from labelled import LabelledTask, tallies
from lazy_rules import Rule, Series, rules_for
from msgspec.structs import replace

from pytest_nlsense.case.recordings import Recording
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.scoring.tally import score_of
from pytest_nlsense.scoring.verdict import Emitted, PassRule
from pytest_nlsense.tasks.task import Output

FAMILIES = ("silence", "constant", "steady beat", "clock or row")


class LazyScore(NamedTuple):
    family: str
    practice: float
    test: float
    about: str


def lazy_scores(labelled: LabelledTask) -> list[LazyScore]:
    """Return each family's best answer. The task's lazy score is the highest `test`."""
    fitted = {output.name: _fit(labelled, output) for output in labelled.task.outputs}
    scores = []
    for family in FAMILIES:
        rules = {name: best[family] for name, best in fitted.items() if family in best}
        if rules or family == "silence":
            splits = (labelled.practice, labelled.test)
            practice, test = (_score(labelled.rule, split, rules) for split in splits)
            about = "; ".join(rule.about for rule in rules.values())
            scores.append(LazyScore(family, practice, test, about))
    return scores


def _fit(labelled: LabelledTask, output: Output) -> dict[str, Rule]:
    recordings, alone = labelled.practice, replace(labelled.rule, outputs=[output])
    practice = [Series(recording, output) for recording in recordings]
    best: dict[str, tuple[float, Rule]] = {}
    for rule in rules_for(output, labelled.task.metric, practice):
        answers = [
            Emitted({output.name: a}, {output.name: b}) for a, b in map(rule.answer, practice)
        ]
        score = score_of(tallies(alone, recordings, answers))
        if score > best.get(rule.family, (-1.0,))[0]:
            best[rule.family] = score, rule
    return {family: rule for family, (_, rule) in best.items()}


def _score(pass_rule: PassRule, recordings: list[Recording], rules: dict[str, Rule]) -> float:
    answers = [Emitted({}) for _ in recordings]
    for output in (output for output in pass_rule.outputs if output.name in rules):
        for recording, answer in zip(recordings, answers, strict=True):
            items, times = rules[output.name].answer(Series(recording, output))
            answer.outputs[output.name], answer.times[output.name] = items, times
    return score_of(tallies(pass_rule, recordings, answers))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("tasks", metavar="TASK", nargs="+", help="a task's name, or its file")
    for name in parser.parse_args().tasks:
        try:
            scores = lazy_scores(LabelledTask(name))
        except NlsenseError as error:
            sys.exit(str(error))
        print(f"{name}: lazy {max(each.test for each in scores):.3f}\n{'':16}practice   test")
        for each in scores:
            print(f"  {each.family:14}{each.practice:8.3f}{each.test:7.3f}  {each.about}")


if __name__ == "__main__":
    main()
