"""Turn the options of `nlsense generate` into a plan of the files to write."""

import argparse
import os
from pathlib import Path

from msgspec import Struct

from pytest_nlsense.agents.discovery import check_stem
from pytest_nlsense.agents.modes import reserved_folder_names
from pytest_nlsense.case.context import open_catalog
from pytest_nlsense.case.settings import absolute_paths
from pytest_nlsense.cli._options import parse_generation_config, warn
from pytest_nlsense.errors import NlsenseError, did_you_mean
from pytest_nlsense.gateway.settings import ModelSettings, model_settings
from pytest_nlsense.generate.candidate import Candidate, candidate_name
from pytest_nlsense.generate.generator import Generator
from pytest_nlsense.generate.job import JobConfig, Target
from pytest_nlsense.generate.log import LOG_FOLDER
from pytest_nlsense.generate.prompts import Templates
from pytest_nlsense.generate.settings import GenerationSettings
from pytest_nlsense.generate.strategies import BuiltinStrategies
from pytest_nlsense.registry import Registry
from pytest_nlsense.scaffold.new_task import PLACEHOLDER
from pytest_nlsense.tasks.catalog import Catalog, match_key
from pytest_nlsense.tasks.packs import has_task_suffix
from pytest_nlsense.tasks.suites import named_suites
from pytest_nlsense.tasks.task import Task

_SAMPLING_TEMPERATURE = 0.8
_UNUSED_URL = "http://unused.invalid"


class GenerationPlan(Struct, frozen=True, kw_only=True):
    job_config: JobConfig
    models: ModelSettings
    settings: GenerationSettings
    out: Path
    candidate: Candidate | None  # None with --describe
    targets: list[Target]  # only the files that need writing
    kept: int  # the number of agents that already exist
    task_errors: list[str]  # an error for each invalid task
    private: tuple[str, ...]  # paths that a trial must not read


def make_plan(args: argparse.Namespace) -> GenerationPlan:
    files = (name for name in args.tasks if has_task_suffix(name))
    registry, catalog = open_catalog(args.pack, next(files, None))
    job_config = _make_config(args, registry)
    requested = args.mode or [job_config.generator.default_mode]
    modes = [registry.mode(name).name for name in dict.fromkeys(requested)]
    models = _model_settings(args)
    settings = _generation_settings(args, job_config, models)
    task_errors: list[str] = []
    if args.describe is not None:
        out, candidate = Path(args.out or "agent.py"), None
        targets = [_described_target(args, out, modes[0], registry)]
    else:
        out, tasks = Path(args.out or "gen_out"), _select_tasks(args, catalog, task_errors)
        name = _choose_candidate_name(args, models, tasks, catalog, registry)
        candidate = Candidate(out / name, registry.modes, settings)
        targets = candidate.targets(tasks, modes, args.samples)
        targets = [each for each in targets if each.task.takes_mode(each.mode)]
        if tasks and not targets:
            raise NlsenseError(f"{tasks[0].mode_refusal(modes[0])} Choose one with --mode.")
    missing = [each for each in targets if args.force or not os.path.lexists(each.path)]
    if candidate and models.name:
        candidate.check_settings(replaced=[each.path for each in targets if args.force])
    private = [*catalog.private_folders(), out, models.cache]
    for task in (target.task for target in targets):
        private += [task.reference, *(output.path for output in task.outputs)]
    return GenerationPlan(
        job_config=job_config,
        models=models,
        settings=settings,
        out=out,
        candidate=candidate,
        targets=missing,
        kept=len(targets) - len(missing),
        task_errors=task_errors,
        private=absolute_paths(private),
    )


def _make_config(args: argparse.Namespace, registry: Registry) -> JobConfig:
    strategies = BuiltinStrategies(registry.sources, args.shots, args.rounds)
    registry.register(strategies, "the built-in strategies")
    generators = registry.named("generators", Generator)
    if args.strategy not in generators:
        hint = did_you_mean(args.strategy, generators, "strategies")
        raise NlsenseError(f"There is no strategy {args.strategy!r}. {hint}")
    return JobConfig(
        registry=registry,
        generator=generators[args.strategy],
        templates=Templates(args.templates),
        framework=args.framework,
        temperature=_SAMPLING_TEMPERATURE if args.samples > 1 else 0,
        may_use_model=args.describe is not None,
    )


def _model_settings(args: argparse.Namespace) -> ModelSettings:
    url = args.api_url
    if args.dry_run or (args.strategy == "direct" and args.describe is None):
        url = url or _UNUSED_URL  # no request is sent, so the model only names the candidate
    config = parse_generation_config(args.generation_config or "")
    models = model_settings(
        args.model or (), url, args.api_key, args.concurrency, args.cache, config
    )
    if models.name is None and not args.dry_run:
        raise NlsenseError(
            "Name the model with --model NAME and --api-url URL (or NLSENSE_MODEL and "
            "OPENAI_BASE_URL). To see the prompts without one, use --dry-run."
        )
    return models


def _generation_settings(
    args: argparse.Namespace, job_config: JobConfig, models: ModelSettings
) -> GenerationSettings:
    strategy_options = {"few-shot": {"shots": args.shots}, "feedback": {"rounds": args.rounds}}
    config = {"temperature": job_config.temperature} | models.generation_config
    options = {
        "model": models.name,
        "strategy": args.strategy,
        **strategy_options.get(args.strategy, {}),
        "framework": args.framework,
        "generation_config": {k: v for k, v in config.items() if not k.startswith("stream")},
        "several_samples": args.samples > 1,
    }
    return GenerationSettings(options, job_config.templates)


def _select_tasks(args: argparse.Namespace, catalog: Catalog, task_errors: list[str]) -> list[Task]:
    """Select one task for each agent file, since several scenarios may share an agent."""
    by_agent: dict[str, Task] = {}
    names, suites = args.tasks, named_suites(args.suite) or ["core"]
    for entry in map(catalog.find, names) if names else catalog.tasks(suites):
        try:
            task = entry.require()
            check_stem(task.agent, f"In {entry.place}, the agent")
            if task.description.strip() == PLACEHOLDER:
                raise NlsenseError(
                    f"{entry.place}: its `description` is still the placeholder from "
                    "`nlsense new task`. Write there what the agent should do."
                )
        except NlsenseError as error:
            if names:
                raise
            task_errors.append(str(error))
            continue
        key = match_key(task.agent)
        if (names or not task.solver) and (key not in by_agent or key == match_key(task.name)):
            by_agent[key] = task
    if not by_agent and not task_errors:
        raise NlsenseError(
            "There is no task to write an agent for. Name one, or another --pack or --suite."
        )
    return list(by_agent.values())


def _choose_candidate_name(
    args: argparse.Namespace,
    models: ModelSettings,
    tasks: list[Task],
    catalog: Catalog,
    registry: Registry,
) -> str:
    domains = {entry.domain for entry in catalog} | {task.domain for task in tasks}
    reserved = set(
        match_key("/".join([*domains, *reserved_folder_names(registry.modes)])).split("/")
    )
    name = candidate_name(args.candidate or f"{models.name or 'MODEL'}-{args.strategy}", reserved)
    if args.candidate and name != args.candidate.rstrip("/"):
        raise NlsenseError(
            f"pytest would not read the candidate {args.candidate!r} back from a folder: a part of "
            f"it is a mode or a domain, or is not a plain name. Try --candidate {name}"
        )
    return name


def _described_target(args: argparse.Namespace, out: Path, mode: str, registry: Registry) -> Target:
    from pytest_nlsense.scaffold.infer_task import DEFAULT_OUTPUT, described_task, infer_inputs

    if os.path.lexists(out) and not args.force:
        raise NlsenseError(f"{out} exists. Name another file with --out, or pass --force.")
    output = DEFAULT_OUTPUT if args.output is None else args.output
    warnings: list[str] = []
    inputs = infer_inputs(args.input, output, registry.sources, warnings)
    for warning in warnings:
        warn(warning)
    task = described_task(out.stem, args.describe, inputs, output)
    return Target(task, mode, None, out, out.parent / LOG_FOLDER / f"{out.stem}.json")
