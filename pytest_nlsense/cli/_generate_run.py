"""Execute the plan of `nlsense generate`, and print the results."""

import argparse
from collections.abc import Sequence

from pytest_nlsense.case.context import open_executor
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.cli._generate_plan import GenerationPlan
from pytest_nlsense.cli._options import command_line, pack_options, warn
from pytest_nlsense.errors import NlsenseError, TaskError
from pytest_nlsense.gateway.gateway import Gateway
from pytest_nlsense.generate.generator import Trial
from pytest_nlsense.generate.job import Target
from pytest_nlsense.generate.log import Conversation, Messages
from pytest_nlsense.generate.writer import AgentWriter, JobResult, dry_run
from pytest_nlsense.result import total_usage
from pytest_nlsense.tasks.packs import has_task_suffix
from pytest_nlsense.text import count, item_text, printable

_MAX_ITEMS_SHOWN = 5


def print_prompts(plan: GenerationPlan) -> int:
    min_requests = max_requests = agents = 0
    problems, shown = list(plan.task_errors), set()
    for target, job in dry_run(plan.targets, plan.job_config):
        if isinstance(job, TaskError):
            problems.append(f"{target.task.name}: {job}")
            continue
        min_requests += job.min_requests
        max_requests += len(job.prompts)
        agents += 1
        if job not in shown:
            shown.add(job)
            _print_requests(target, job.prompts)
    requests = count(max_requests, "request")
    if min_requests != max_requests:
        requests = f"{min_requests:,} to {max_requests:,} requests"
    kept = f"; {plan.kept:,} already there" if plan.kept else ""
    print(f"Dry run: {requests} would be made, for {count(agents, 'agent')}{kept}.")
    for problem in dict.fromkeys(problems):
        warn(problem)
    return 1 if problems else 0


def _print_requests(target: Target, prompts: Sequence[Messages]) -> None:
    earlier: Messages = []
    for number, messages in enumerate(prompts, 1):
        continues = bool(earlier) and messages[: len(earlier)] == earlier
        title = f"{target.task.name}, {target.mode}, request {number}"
        if continues:
            title += " (continues the conversation above)"
        print(printable(f"===== {title} ====="))
        for message in messages[len(earlier) if continues else 0 :]:
            role = f"[{message.get('role')}]\n" if len(messages) > 1 else ""
            print(printable(f"{role}{message.get('content')}\n"))
        earlier = messages


def run_plan(plan: GenerationPlan, args: argparse.Namespace) -> int:
    if plan.candidate and plan.targets:
        plan.candidate.begin()
    settings = Settings(models=plan.models, private=plan.private)
    with open_executor(settings) as executor:
        assert isinstance(executor.endpoint, Gateway)
        writer = AgentWriter(
            plan.job_config, executor, executor.endpoint, plan.settings, force=args.force
        )
        results = writer.write_all(plan.targets, "agents")
        problems = _print_summary(plan, results)
        if writer.error:
            raise NlsenseError(f"{writer.error}\n{_resume_hint(plan, results, args.force)}")
        if plan.candidate is None and results[0].written:
            target = results[0].target
            job = writer.job(target, Conversation(target.log, plan.settings))
            _print_trial(job.run(target.path.read_text("utf-8")))
    if plan.candidate is None:
        if results[0].written:
            _print_new_task_command(results[0].target, args)
    elif plan.kept or any(result.written for result in results):
        _print_pytest_command(plan, args)
    return 1 if problems else 0


def _resume_hint(plan: GenerationPlan, results: Sequence[JobResult], force: bool) -> str:
    """Say how to resume. Repeating `--force` would pay again for the agents just written."""
    left = [result.target for result in results if not result.written]
    hint = f"Not written: {count(len(left), 'agent')}. Run the command again"
    moved_agents = plan.candidate and plan.candidate.outdated
    if not force or (len(left) == len(results) and not moved_agents):
        return f"{hint} to continue."
    if not any(target.path.exists() for target in left):
        return f"{hint} without --force to continue."
    return f"{hint} for only these tasks: {' '.join(dict.fromkeys(t.task.name for t in left))}"


def _print_summary(plan: GenerationPlan, results: Sequence[JobResult]) -> int:
    """Print a summary, and return the number of errors that each affected only some agents."""
    written = [result for result in results if result.written]
    place = plan.candidate.folder if plan.candidate else plan.out
    kept = f" Kept {plan.kept:,} already there (--force replaces them)." if plan.kept else ""
    print(printable(f"Wrote {count(len(written), 'agent')} to {place}.{kept}"))
    used = total_usage(usage for result in results for usage in result.spent)
    stored = f", {used.stored:,} from the reply cache" if used.stored else ""
    print(f"{count(used.calls, 'request')}{stored}; {used.describe_tokens()}.")
    if empty := [each for each in written if not each.has_code]:
        warn(f"No code in the reply, so the agent will fail: {_names(empty)}.")
    if truncated := [each for each in written if each.truncated]:
        warn(f"The reply was truncated: {_names(truncated)}. See --generation-config max_tokens=N.")
    if used.truncated_prompts:
        warn(used.describe_truncated_prompts())
    if unrevised := [each for each in written if each.refusal]:
        warn(f"An earlier draft was kept: {_names(unrevised)}. {unrevised[0].refusal}")
    if resumed := [each for each in written if each.reused_old_reply]:
        warn(
            f"Resumed from replies to another version's prompts: {_names(resumed)}. "
            "To ask again from the start, name those tasks and pass --force."
        )
    by_problem: dict[str, list[JobResult]] = {}
    for result in results:
        if result.problem:
            by_problem.setdefault(result.problem, []).append(result)
    problems = [f"No agent for {_names(found)}: {why}" for why, found in by_problem.items()]
    for problem in plan.task_errors + problems:
        warn(problem)
    return len(plan.task_errors + problems)


def _names(results: Sequence[JobResult]) -> str:
    names = ", ".join(result.target.path.stem for result in results[:3])
    return names + (f" and {len(results) - 3:,} more" if len(results) > 3 else "")


def _print_trial(trial: Trial) -> None:
    ending = f"failed: {trial.problem}" if trial.problem else "ran cleanly."
    print(printable(f"\nOn your data, in the sandbox, it {ending}"))
    for name, items in trial.outputs.items():
        print(printable(f"{name}: {count(len(items), 'item')}"))
        for item in items[:_MAX_ITEMS_SHOWN]:
            print(printable(f"  {item_text(item, 200)}"))


def _print_new_task_command(target: Target, args: argparse.Namespace) -> None:
    command = ["nlsense", "new", "task", target.task.name, "--describe", args.describe]
    for entry in args.input:
        command += ["--data", entry]
    if args.output:
        command += ["--output", args.output]
    print(
        "\nTo test it with pytest, put it in gen_out/ and create its task:\n"
        f"  {command_line(command)}"
    )


def _print_pytest_command(plan: GenerationPlan, args: argparse.Namespace) -> None:
    files = [name for name in args.tasks if has_task_suffix(name)]
    command = ["pytest", *files, "--nlsense-agent-dir", str(plan.out), *pack_options(args.pack)]
    print(f"Next:\n  {command_line(command)}")
    if args.strategy == "direct" or any(target.task.uses_model for target in plan.targets):
        print("Agents that call a model also need --nlsense-model NAME --nlsense-api-url URL.")
