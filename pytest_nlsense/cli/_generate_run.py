"""Carrying out the plan of `nlsense generate`, and telling the user how it went."""

import argparse
import json
from collections.abc import Sequence

from pytest_nlsense.case.context import open_executor
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.cli._generate_plan import GenerationPlan
from pytest_nlsense.cli._options import command_line, pack_options, warn
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.gateway import Gateway
from pytest_nlsense.generate.generator import Trial
from pytest_nlsense.generate.job import Target
from pytest_nlsense.generate.log import Conversation, Messages
from pytest_nlsense.generate.writer import Outcome, Writer, rehearse
from pytest_nlsense.result import total_usage
from pytest_nlsense.tasks.packs import has_task_suffix
from pytest_nlsense.text import count, printable, shorten

_ITEMS_SHOWN = 5


def print_prompts(plan: GenerationPlan) -> int:
    least = most = agents = 0
    problems, shown = list(plan.faulty), set()
    for target, job in rehearse(plan.targets, plan.method):
        if isinstance(job, str):
            problems.append(f"{target.task.name}: {job}")
            continue
        least, most, agents = least + job.certain, most + len(job.prompts), agents + 1
        if job not in shown:
            shown.add(job)
            _print_requests(target, job.prompts)
    requests = count(most, "request") if least == most else f"{least:,} to {most:,} requests"
    kept = f"; {plan.kept:,} already there" if plan.kept else ""
    print(f"Dry run: {requests} would be made, for {count(agents, 'agent')}{kept}.")
    for problem in dict.fromkeys(problems):
        warn(problem)
    return 1 if problems else 0


def _print_requests(target: Target, prompts: Sequence[Messages]) -> None:
    earlier: Messages = []
    for number, messages in enumerate(prompts, 1):
        goes_on = bool(earlier) and messages[: len(earlier)] == earlier
        title = f"{target.task.name}, {target.mode}, request {number}"
        print(printable(f"===== {title}{': the above, and then' * goes_on} ====="))
        for message in messages[len(earlier) if goes_on else 0 :]:
            role = f"[{message.get('role')}]\n" if len(messages) > 1 else ""
            print(printable(f"{role}{message.get('content')}\n"))
        earlier = messages


def carry_out(plan: GenerationPlan, args: argparse.Namespace) -> int:
    if plan.candidate and plan.targets:
        plan.candidate.begin()
    settings = Settings(models=plan.models, private=plan.private)
    with open_executor(settings) as executor:
        assert isinstance(executor.endpoint, Gateway)
        writer = Writer(plan.method, executor, executor.endpoint, plan.settings, force=args.force)
        outcomes = writer.write_all(plan.targets, "agents")
        problems = _report(plan, outcomes)
        if writer.fault:
            raise NlsenseError(f"{writer.fault}\n{_how_to_carry_on(plan, outcomes, args.force)}")
        if plan.candidate is None and outcomes[0].written:
            target = outcomes[0].target
            job = writer.job(target, Conversation(target.log, plan.settings))
            _print_trial(job.run(target.path.read_text("utf-8")))
    if plan.candidate is None:
        if outcomes[0].written:
            _print_how_to_keep(outcomes[0].target, args)
    elif plan.kept or any(outcome.written for outcome in outcomes):
        _print_how_to_judge(plan, args)
    return 1 if problems else 0


def _how_to_carry_on(plan: GenerationPlan, outcomes: Sequence[Outcome], force: bool) -> str:
    """`--force` again would pay twice for the agents that it has just replaced."""
    left = [outcome.target for outcome in outcomes if not outcome.written]
    said = f"Not written: {count(len(left), 'agent')}. Run the command again"
    moved_agents = plan.candidate and plan.candidate.outdated
    if not force or (len(left) == len(outcomes) and not moved_agents):
        return f"{said} to carry on."
    if not any(target.path.exists() for target in left):
        return f"{said} without --force to carry on."
    return f"{said} for these tasks alone: {' '.join(dict.fromkeys(t.task.name for t in left))}"


def _report(plan: GenerationPlan, outcomes: Sequence[Outcome]) -> int:
    """Print what was done, and give the number of agents that a fault of their own held back."""
    written = [outcome for outcome in outcomes if outcome.written]
    place = plan.candidate.folder if plan.candidate else plan.out
    kept = f" Kept {plan.kept:,} already there (--force replaces them)." if plan.kept else ""
    print(printable(f"Wrote {count(len(written), 'agent')} to {place}.{kept}"))
    used = total_usage(usage for outcome in outcomes for usage in outcome.spent)
    stored = f", {used.stored:,} from stored replies" if used.stored else ""
    print(
        f"{count(used.calls, 'request')}{stored}; "
        f"{used.prompt_tokens:,} prompt and {used.completion_tokens:,} completion tokens."
    )
    if empty := [each for each in written if not each.has_code]:
        warn(f"No code in the reply, so the agent will fail: {_names(empty)}.")
    if cut := [each for each in written if each.cut_short]:
        warn(f"The reply was cut short: {_names(cut)}. See --generation-config max_tokens=N.")
    if unrevised := [each for each in written if each.refusal]:
        warn(f"An earlier draft was kept: {_names(unrevised)}. {unrevised[0].refusal}")
    if resumed := [each for each in written if each.reused_old_reply]:
        warn(
            f"Resumed from replies to another version's prompts: {_names(resumed)}. "
            "To ask again from the start, name those tasks and pass --force."
        )
    held_back: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        if outcome.problem:
            held_back.setdefault(outcome.problem, []).append(outcome)
    problems = [f"No agent for {_names(found)}: {why}" for why, found in held_back.items()]
    for problem in plan.faulty + problems:
        warn(problem)
    return len(plan.faulty + problems)


def _names(outcomes: Sequence[Outcome]) -> str:
    names = ", ".join(outcome.target.path.stem for outcome in outcomes[:3])
    return names + (f" and {len(outcomes) - 3:,} more" if len(outcomes) > 3 else "")


def _print_trial(trial: Trial) -> None:
    ending = f"failed: {trial.problem}" if trial.problem else "ran cleanly."
    print(printable(f"\nOn your data, in the sandbox, it {ending}"))
    for name, items in trial.outputs.items():
        print(printable(f"{name}: {count(len(items), 'item')}"))
        for item in items[:_ITEMS_SHOWN]:
            print(printable(f"  {shorten(json.dumps(item, ensure_ascii=False), 200)}"))


def _print_how_to_keep(target: Target, args: argparse.Namespace) -> None:
    words = ["nlsense", "new", "task", target.task.name, "--describe", args.describe]
    for entry in args.input:
        words += ["--data", entry]
    if args.output:
        words += ["--output", args.output]
    print(
        f"\nTo keep it under test, put it in gen_out/ and make its task:\n  {command_line(words)}"
    )


def _print_how_to_judge(plan: GenerationPlan, args: argparse.Namespace) -> None:
    files = [name for name in args.tasks if has_task_suffix(name)]
    words = ["pytest", *files, "--nlsense-agent-dir", str(plan.out), *pack_options(args.pack)]
    print(f"Next:\n  {command_line(words)}")
    if args.strategy == "direct" or any(target.task.uses_model for target in plan.targets):
        print("Agents that ask a model also need --nlsense-model NAME --nlsense-api-url URL.")
