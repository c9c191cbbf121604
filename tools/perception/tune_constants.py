"""Try values for a solution's constants on the practice split, one constant at a time.

usage: python tools/perception/tune_constants.py TASK [NAME=VALUE,VALUE,...]...
"""

import argparse
import json

from labelled import LabelledTask, tallies
from solutions import load_solution, replay

from pytest_nlsense.scoring.tally import score_of


def tune(name: str, choices: list[str]) -> None:
    labelled, solution = LabelledTask(name), load_solution(name)

    def score() -> float:
        answers = [replay(solution, recording) for recording in labelled.practice]
        return score_of(tallies(labelled.rule, labelled.practice, answers))

    best = score()
    print(f"{name}: {best:.3f} as written")
    for choice in choices:
        constant, _, values = choice.partition("=")
        scores = {getattr(solution, constant): best}
        for value in json.loads(f"[{values}]"):
            if value not in scores:
                setattr(solution, constant, value)
                scores[value] = score()
        value, best = max(scores.items(), key=lambda pair: pair[1])
        setattr(solution, constant, value)
        tried = ", ".join(f"{each}: {scores[each]:.3f}" for each in sorted(scores))
        print(f"  {constant} = {value}  ({tried})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("task", metavar="TASK")
    parser.add_argument("choices", metavar="NAME=VALUE,VALUE", nargs="*")
    arguments = parser.parse_args()
    tune(arguments.task, arguments.choices)
