"""Score a published detector's or a device's answers by a task's metric, on its test split.

FILE is JSON: {DETECTOR: {RECORDING: [ANSWER, ...]}}. An answer is the time of an alarm, or an item
with its time under "emitted" and, if the task has several outputs, its own under "output".

Or FILE is an agent, which is run with the task's hidden fields, such as a device's own count.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from labelled import LabelledTask, tallies

from pytest_nlsense.agents.source import read_source
from pytest_nlsense.case.failure import explain
from pytest_nlsense.case.prepared import program
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.scoring.pooling import interval
from pytest_nlsense.scoring.tally import score_of
from pytest_nlsense.scoring.values import read_time
from pytest_nlsense.scoring.verdict import Emitted


def stored_answers(labelled: LabelledTask, by_recording: dict[str, list[Any]]) -> list[Emitted]:
    by_name = {name.removesuffix(".csv"): answers for name, answers in by_recording.items()}
    sides = []
    for recording in labelled.test:
        if recording.name not in by_name:
            raise NlsenseError(f"No answers are stored for {recording.name}. For none, give [].")
        side = Emitted({})
        for answer in by_name[recording.name]:
            item = dict(answer) if isinstance(answer, dict) else {"emitted": answer}
            stream = item.pop("output", labelled.task.outputs[0].name)
            if (time := read_time(item.pop("emitted", None))) is None:
                raise NlsenseError(f"In {recording.name}, the answer {answer!r} has no time.")
            side.outputs.setdefault(stream, []).append(item)
            side.times.setdefault(stream, []).append(float(time))
        sides.append(side)
    return sides


def agent_answers(labelled: LabelledTask, path: str) -> list[Emitted]:
    source, registry = read_source(path), labelled.registry
    agent, sides = program(source, path, "", registry.detect_mode(source), registry), []
    for prepared, _ in labelled.test:
        execution, use = labelled.executor.execute(prepared, agent, as_reference=True)
        if problem := explain.problem(execution, use, prepared, labelled.task.limits):
            raise NlsenseError(f"In {prepared.timeline.recording}: {problem}")
        sides.append(Emitted(execution.outputs, execution.times))
    return sides


def score_file(labelled: LabelledTask, path: Path) -> dict[str, tuple[float, Any]]:
    """Return each detector's score and its interval."""
    if path.suffix == ".py":
        answers = {path.stem: agent_answers(labelled, str(path))}
    else:
        stored = json.loads(path.read_bytes())
        answers = {name: stored_answers(labelled, own) for name, own in stored.items()}
    counts = {name: tallies(labelled.rule, labelled.test, own) for name, own in answers.items()}
    return {name: (score_of(own), interval(own)) for name, own in counts.items()}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", metavar="TASK")
    parser.add_argument("file", metavar="FILE", type=Path)
    args = parser.parse_args()
    try:
        scores = score_file(LabelledTask(args.task), args.file)
    except (NlsenseError, OSError, ValueError) as error:
        sys.exit(f"{args.file}: {error}")
    for name, (score, span) in scores.items():
        print(f"{name}: {score:.3f}" + (f" ({span[0]:.2f} to {span[1]:.2f})" if span else ""))


if __name__ == "__main__":
    main()
