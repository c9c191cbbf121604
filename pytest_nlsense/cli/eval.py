"""Evaluate a model directly on a data set such as PIQA. The options match EvalScope's."""

import argparse
from typing import TYPE_CHECKING

from pytest_nlsense.cli._options import add_endpoint, parse_generation_config, print_json, warn
from pytest_nlsense.text import count, printable

if TYPE_CHECKING:
    from pytest_nlsense.evaluation.run_task import Evaluation
    from pytest_nlsense.result import CaseResult

_EXAMPLE = """example:
  nlsense eval --model NAME --api-url http://localhost:11434/v1 --datasets piqa --limit 10
"""
_HEADINGS = ("model", "data set", "accuracy", "95% interval", "correct", "total", "unparsed")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLE
    parser.allow_abbrev = False  # so other EvalScope options are not read as abbreviations
    add = parser.add_argument
    add("--model", metavar="NAME", help="the model to evaluate (default: $NLSENSE_MODEL)")
    add_endpoint(add)
    add("--datasets", metavar="TASK", nargs="+", action="extend", help="piqa, or a task file")
    add("--limit", metavar="N", type=number, help="use the first N questions, or a fraction: 0.1")
    add("--eval-batch-size", metavar="N", type=int, help="max concurrent requests (default 8)")
    add("--generation-config", metavar="CONFIG", help="JSON, or max_tokens=64,temperature=0.5")
    add("--work-dir", metavar="DIR", help="write the reports and a record of each question here")
    add("--resume", action="store_true", help="continue the run in --work-dir")
    add("--use-cache", metavar="DIR", help="the same as --work-dir DIR --resume")
    add("--eval-type", metavar="TYPE", default="openai_api", help="only openai_api is supported")
    add("--pack", metavar="DIR", action="append", help="a pack to load tasks from (repeatable)")
    add("--json", action="store_true", help="print the results as JSON")


def run(args: argparse.Namespace) -> int:
    import dataclasses

    from pytest_nlsense.evaluation.run_task import TaskConfig, as_mapping, evaluate, report_folder
    from pytest_nlsense.reporting.folder_files import QUESTIONS

    options = {field.name: getattr(args, field.name) for field in dataclasses.fields(TaskConfig)}
    options["generation_config"] = parse_generation_config(args.generation_config or "")
    config = TaskConfig(**options)
    evaluations = evaluate(config)
    for evaluation in evaluations:
        _warn_about_refusals(evaluation.result)
        for warning in evaluation.truncation_warnings():
            warn(warning)
    if args.json:
        print_json(as_mapping(evaluations))
        return 0
    print(*_table(evaluations), sep="\n")
    if folder := report_folder(config)[0]:
        print(printable(f"Each question's prompt, reply, answer and target: {folder / QUESTIONS}"))
    else:
        print("Pass --work-dir DIR to record each question and make the run resumable.")
    return 0


def number(text: str) -> int | float:
    """Parse --limit, where `1` means one question and `1.0` means all of them."""
    return int(text) if text.isdecimal() else float(text)


def _warn_about_refusals(result: "CaseResult") -> None:
    if not result.usage.refused:
        return
    items = [item for items in result.outputs.values() for item in items if isinstance(item, dict)]
    first = next((f" The first: {item['error']}" for item in items if "error" in item), "")
    warn(
        f"{result.task}: the endpoint refused {count(result.usage.refused, 'request')}, "
        f"counted as unparsed. With --work-dir, --resume asks them again.{first}"
    )


def _table(evaluations: "list[Evaluation]") -> list[str]:
    from pytest_nlsense.reporting.formats.terminal import table_lines
    from pytest_nlsense.reporting.formatting import format_score
    from pytest_nlsense.result import total_usage

    rows = []
    for each in evaluations:
        stats, names = each.accuracy, (each.result.candidate, each.result.task)
        interval = " to ".join(format_score(end, places=4) for end in stats.interval)
        counts = (f"{number:,}" for number in (stats.correct, stats.total, stats.unparsed))
        accuracy = format_score(stats.accuracy, places=4)
        rows.append([*map(printable, names), accuracy, interval, *counts])
    used = total_usage(each.result.usage for each in evaluations if not each.result.resumed)
    return [
        *table_lines([_HEADINGS, *rows], left={0, 1}),
        f"{count(used.calls, 'call')}, {used.stored:,} from the reply cache; "
        f"{used.describe_tokens()}.",
    ]
