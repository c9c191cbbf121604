"""Evaluate a model on tasks that have a solver. The option names match EvalScope's."""

import contextlib
import dataclasses
import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from pytest_nlsense.agents.source import Submission
from pytest_nlsense.case.context import (
    PathLike,
    open_catalog,
    open_executor,
    shared_references,
    shared_sandbox,
)
from pytest_nlsense.case.definition import Case, mode_of
from pytest_nlsense.case.runner import CaseRunner
from pytest_nlsense.case.settings import Settings, absolute_paths
from pytest_nlsense.errors import NlsenseError, did_you_mean
from pytest_nlsense.evaluation.questions import (
    Accuracy,
    Questions,
    check_overwrite,
    compute_accuracy,
    select_questions,
    write_records,
)
from pytest_nlsense.gateway.settings import ModelSettings, model_settings
from pytest_nlsense.progress import Progress
from pytest_nlsense.registry import Registry
from pytest_nlsense.result import CLEAN, CaseResult
from pytest_nlsense.tasks.catalog import Catalog
from pytest_nlsense.tasks.packs import has_task_suffix, pack_of
from pytest_nlsense.tasks.task import Task
from pytest_nlsense.text import printable

EVAL_TYPE = "openai_api"


@dataclasses.dataclass(kw_only=True)
class TaskConfig:
    """The options of `run_task`. Each field is also an option of `nlsense eval`."""

    model: str | None = None
    api_url: str | None = dataclasses.field(default=None, repr=False)  # may contain a password
    api_key: str | None = dataclasses.field(default=None, repr=False)
    datasets: Sequence[PathLike] = ()  # task names, or paths of task files
    limit: int | float | None = None  # the first N questions, or a fraction of them
    eval_batch_size: int | None = None  # max concurrent requests
    generation_config: Mapping[str, Any] | None = None
    work_dir: PathLike | None = None  # the report folder
    resume: bool = False
    use_cache: PathLike | None = None  # shorthand for `work_dir` with `resume`
    eval_type: str = EVAL_TYPE
    cache: PathLike | None = None  # the reply cache file
    pack: PathLike | Sequence[PathLike] | None = None

    def __new__(cls, *_: Any, **options: Any) -> Self:
        known = [field.name for field in dataclasses.fields(cls)]
        for name in options:
            if name not in known:
                hint = did_you_mean(name, known, "options")
                raise NlsenseError(f"TaskConfig does not support the option {name!r}. {hint}")
        return super().__new__(cls)


class Evaluation(Struct, frozen=True):
    result: CaseResult
    accuracy: Accuracy

    def truncation_warnings(self) -> Iterator[str]:
        name, usage = self.result.task, self.result.usage
        if usage.truncated:
            yield (
                f"{name}: {usage.truncated:,} of the replies were cut off at the token limit, and "
                "may be unparsed for that reason. Raise max_tokens in the generation config."
            )
        if usage.truncated_prompts:
            yield f"{name}: {usage.describe_truncated_prompts()}"


def run_task(task_cfg: TaskConfig | Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Evaluate a model, and return the results by data set name.

    Each result has the keys `accuracy`, `interval`, `correct`, `total` and `unparsed`.
    Raises NlsenseError if the model could not be scored, so an outage never lowers the accuracy.
    """
    if isinstance(task_cfg, Mapping):
        task_cfg = TaskConfig(**task_cfg)
    if not isinstance(task_cfg, TaskConfig):
        raise NlsenseError(
            f"task_cfg must be a TaskConfig or a dict, not {type(task_cfg).__name__}."
        )
    evaluations = evaluate(task_cfg)
    for evaluation in evaluations:
        for warning in evaluation.truncation_warnings():
            logging.getLogger("pytest_nlsense").warning(printable(warning))
    return as_mapping(evaluations)


def as_mapping(evaluations: Sequence[Evaluation]) -> dict[str, dict[str, Any]]:
    import msgspec

    return {each.result.task: msgspec.structs.asdict(each.accuracy) for each in evaluations}


def evaluate(config: TaskConfig) -> list[Evaluation]:
    folder, resume = report_folder(config)
    models = _model_settings(config)
    shared_sandbox().prestart()  # starts in the background while the questions load
    registry, catalog, tasks = _load_tasks(config)
    sets = [select_questions(task, config.limit, registry.sources) for task in tasks]
    private = [*catalog.private_folders(), folder, models.cache]
    private += [file for questions in sets for file in questions.files]
    settings = Settings(
        private=absolute_paths(private),
        models=models,
        # Only a report shows the verdict, and the diff for a mismatch is slow to compute.
        threshold=None if folder else 0,
        for_report=folder is not None,
    )
    with contextlib.ExitStack() as stack:
        progress = stack.enter_context(Progress())
        executor = stack.enter_context(
            open_executor(settings, store_dir=folder, resume=resume, on_reply=progress.advance)
        )
        runner = CaseRunner(registry, executor, shared_references())
        if folder is None:
            results = [_run_solver(questions, runner, progress, {}) for questions in sets]
        else:
            options = {"seed": [0], "limit": config.limit, "resume": resume}
            results = _run_and_report(sets, runner, progress, catalog, folder, options)
    for result in results:
        if result.status not in CLEAN:
            raise NlsenseError(f"{result.task} has no score. {result.message}")
    return [
        Evaluation(result, compute_accuracy(questions.task, result))
        for questions, result in zip(sets, results, strict=True)
    ]


def report_folder(config: TaskConfig) -> tuple[Path | None, bool]:
    """Return the report folder, and whether to resume the run in it."""
    if config.use_cache:
        folder = Path(config.use_cache)
        if not folder.is_dir():
            raise NlsenseError(f"--use-cache names {folder}, which is not an earlier run's folder.")
        return folder, True
    if config.resume and not config.work_dir:
        raise NlsenseError("--resume needs --work-dir, the folder of the run to resume.")
    return Path(config.work_dir) if config.work_dir else None, config.resume


def _model_settings(config: TaskConfig) -> ModelSettings:
    if config.eval_type != EVAL_TYPE:
        raise NlsenseError(
            f"The eval type {config.eval_type!r} is not supported, only {EVAL_TYPE!r}. "
            "Serve the model behind an OpenAI-compatible API, and give its URL."
        )
    for name in ("model", "api_url", "api_key"):
        if not isinstance(value := getattr(config, name), str | None):
            raise NlsenseError(f"{name} must be a string, not {type(value).__name__}.")
    models = model_settings(
        config.model or (),
        config.api_url,
        config.api_key,
        config.eval_batch_size,
        config.cache,
        config.generation_config,
    )
    if models.name is None:
        raise NlsenseError("Name the model to test, with --model NAME or NLSENSE_MODEL.")
    return models


def _load_tasks(config: TaskConfig) -> tuple[Registry, Catalog, list[Task]]:
    given = config.datasets
    names = [str(each) for each in ([given] if isinstance(given, str | Path) else given or ())]
    if not names:
        raise NlsenseError("Name a data set, as in --datasets piqa.")
    registry, catalog = open_catalog(config.pack)
    files = (Path(name).resolve() for name in names if has_task_suffix(name))
    registry.add_conftests(map(pack_of, files))
    tasks = {task.name: task for task in (catalog.find_or_builtin(n).require() for n in names)}
    for task in tasks.values():
        if task.solver is None:
            raise NlsenseError(
                f"The task {task.name} has no `solver`, so it tests agents and not a model. "
                "For a multiple-choice set, add `solver: multiple_choice.py`."
            )
    return registry, catalog, list(tasks.values())


def _run_solver(
    questions: Questions, runner: CaseRunner, progress: Progress, finished: Mapping[str, CaseResult]
) -> CaseResult:
    task = questions.task
    solver = Submission(
        task=task.agent, candidate=str(runner.settings.models.name), path=task.solver
    )
    progress.start(task.name, questions.count)
    result = runner.run(Case(task, solver, mode_of(solver, runner.registry)), finished).result
    runner.registry.call("case_finished", result=result)
    return result


def _run_and_report(
    sets: Sequence[Questions],
    runner: CaseRunner,
    progress: Progress,
    catalog: Catalog,
    path: Path,
    options: dict[str, Any],
) -> list[CaseResult]:
    from pytest_nlsense.atomic import AtomicWriter
    from pytest_nlsense.reporting.folder import ReportFolder
    from pytest_nlsense.reporting.folder_files import JOURNAL, QUESTIONS, writing_to
    from pytest_nlsense.reporting.journal import JournalReader, index_journal
    from pytest_nlsense.reporting.run_info import new_run

    models = runner.settings.models
    run = new_run(
        tasks=[questions.task for questions in sets],
        unreadable=[],
        candidates=[str(models.name)],
        options=options,
        model=models.public(),
        guards=runner.executor.guards,
        packs=catalog.digests(),
    )
    with contextlib.closing(ReportFolder(path, options["resume"])) as folder:
        with writing_to(path):
            check_overwrite(path / QUESTIONS)
        folder.start(run)
        ids = []
        for questions in sets:
            folder.append(result := _run_solver(questions, runner, progress, folder.finished))
            ids.append(result.id)
        report = folder.finish()
        # The outputs of a resumed case are only in the journal.
        with writing_to(path), contextlib.closing(JournalReader()) as reader, AtomicWriter() as out:
            journal = index_journal(path / JOURNAL)
            results = [reader.result(journal[case_id]) for case_id in ids]
            with out.open(path / QUESTIONS, binary=True) as file:
                for questions, result in zip(sets, results, strict=True):
                    write_records(questions.task, result, file)
    runner.registry.call("report", report=report)
    return results
