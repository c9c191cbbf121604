"""Run generation jobs concurrently, and write their agents."""

import os
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from msgspec import Struct

from pytest_nlsense.atomic import write_text
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.errors import NlsenseError, TaskError
from pytest_nlsense.gateway.endpoint import ModelRefusal
from pytest_nlsense.gateway.gateway import Gateway
from pytest_nlsense.generate.extract_code import NO_CODE
from pytest_nlsense.generate.job import DryJob, JobConfig, LiveJob, Target
from pytest_nlsense.generate.log import Conversation
from pytest_nlsense.generate.settings import GenerationSettings
from pytest_nlsense.progress import Progress
from pytest_nlsense.result import Usage


class JobResult(Struct, frozen=True):
    target: Target
    spent: list[Usage] = []
    written: bool = False
    has_code: bool = True
    truncated: bool = False
    refusal: str = ""  # why a later request was rejected, so that an earlier reply was used
    reused_old_reply: bool = False  # from a log that another version began
    problem: str = ""  # why this agent was not written


class AgentWriter:
    """Writes agents. An invalid task or a rejected request skips one; other errors end the run."""

    def __init__(
        self,
        config: JobConfig,
        executor: Executor,
        gateway: Gateway,
        settings: GenerationSettings,
        *,
        force: bool,
    ) -> None:
        self.error: NlsenseError | None = None
        self._config = config
        self._executor = executor
        self._gateway = gateway
        self._settings = settings
        self._force = force
        self._stopped = threading.Event()
        # More trials at once would only push each other towards the wall-clock limit.
        self._trial_slots = threading.Semaphore(max(os.cpu_count() or 1, 2))

    def write_all(self, targets: Sequence[Target], title: str) -> list[JobResult]:
        # The gateway limits concurrent requests. The spare threads prepare the next prompts.
        pool = ThreadPoolExecutor(2 * self._gateway.settings.concurrency, "nlsense-generate")
        with Progress() as progress:
            progress.start(title, len(targets))

            def write(target: Target) -> JobResult:
                result = self._write(target)
                if result.written or result.problem:
                    progress.advance()
                return result

            try:
                return list(pool.map(write, targets))
            except BaseException:  # Ctrl-C must not wait for the replies
                self._stopped.set()
                self._gateway.close()
                raise
            finally:
                pool.shutdown(cancel_futures=True)

    def job(self, target: Target, conversation: Conversation) -> LiveJob:
        return LiveJob(
            target, self._config, self._executor, self._gateway, conversation, self._trial_slots
        )

    def _write(self, target: Target) -> JobResult:
        if self._stopped.is_set():
            return JobResult(target)
        conversation = Conversation(target.log, self._settings)
        if not self._force:
            conversation.resume(target.task.description)
        try:
            source = self.job(target, conversation).generate_source()
            written = write_text(target.path, source, overwrite=self._force)
            conversation.save(finished=True)
        except (TaskError, ModelRefusal) as error:
            return JobResult(target, conversation.spent, problem=str(error))
        except NlsenseError as error:
            self.error = self.error or error
            self._stopped.set()
            return JobResult(target, conversation.spent)
        return JobResult(
            target,
            conversation.spent,
            written=written,
            has_code=source != NO_CODE,
            truncated=any(last.finish_reason == "length" for last in conversation.exchanges[-1:]),
            refusal=conversation.refusal,
            reused_old_reply=conversation.reused_old_reply,
        )


def dry_run(
    targets: Sequence[Target], config: JobConfig
) -> Iterator[tuple[Target, DryJob | TaskError]]:
    """Yield each target's recorded prompts, or its task's error. Samples share one job."""
    jobs: dict[tuple[str, str], DryJob | TaskError] = {}
    for target in targets:
        key = (target.task.name, target.mode)
        if key not in jobs:
            try:
                jobs[key] = job = DryJob(target, config)
                job.generate()
            except TaskError as error:
                jobs[key] = error
        yield target, jobs[key]
