"""Writing many agents at once, or showing what that would ask."""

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
from pytest_nlsense.generate.job import DryJob, LiveJob, Method, Target
from pytest_nlsense.generate.log import Conversation
from pytest_nlsense.generate.settings import GenerationSettings
from pytest_nlsense.progress import Progress
from pytest_nlsense.result import Usage


class Outcome(Struct, frozen=True):
    target: Target
    spent: list[Usage] = []
    written: bool = False
    has_code: bool = True
    cut_short: bool = False
    refusal: str = ""  # of a later request, so that an earlier reply had to do
    reused_old_reply: bool = False  # from a log that another version began
    problem: str = ""  # why this one agent was not written


class Writer:
    """A fault of one task, or one refused request, costs one agent. Any other ends the run."""

    def __init__(
        self,
        method: Method,
        executor: Executor,
        gateway: Gateway,
        settings: GenerationSettings,
        *,
        force: bool,
    ) -> None:
        self.fault: NlsenseError | None = None
        self._method = method
        self._executor = executor
        self._gateway = gateway
        self._settings = settings
        self._force = force
        self._stopped = threading.Event()

    def write_all(self, targets: Sequence[Target], title: str) -> list[Outcome]:
        # The gateway bounds the requests in flight. Spare threads have the next prompts ready.
        pool = ThreadPoolExecutor(2 * self._gateway.settings.concurrency, "nlsense-generate")
        with Progress() as progress:
            progress.start(title, len(targets))

            def write(target: Target) -> Outcome:
                outcome = self._write(target)
                if outcome.written or outcome.problem:
                    progress.advance()
                return outcome

            try:
                return list(pool.map(write, targets))
            except BaseException:  # Ctrl-C must not wait for the replies
                self._stopped.set()
                self._gateway.close()
                raise
            finally:
                pool.shutdown(cancel_futures=True)

    def job(self, target: Target, conversation: Conversation) -> LiveJob:
        return LiveJob(target, self._method, self._executor, self._gateway, conversation)

    def _write(self, target: Target) -> Outcome:
        if self._stopped.is_set():
            return Outcome(target)
        conversation = Conversation(target.log, self._settings)
        if not self._force:
            conversation.resume(target.task.description)
        try:
            source = self.job(target, conversation).source()
            written = write_text(target.path, source, overwrite=self._force)
            conversation.save(finished=True)
        except (TaskError, ModelRefusal) as error:
            return Outcome(target, conversation.spent, problem=str(error))
        except NlsenseError as error:
            self.fault = self.fault or error
            self._stopped.set()
            return Outcome(target, conversation.spent)
        return Outcome(
            target,
            conversation.spent,
            written=written,
            has_code=source != NO_CODE,
            cut_short=any(last.finish_reason == "length" for last in conversation.exchanges[-1:]),
            refusal=conversation.refusal,
            reused_old_reply=conversation.reused_old_reply,
        )


def rehearse(targets: Sequence[Target], method: Method) -> Iterator[tuple[Target, DryJob | str]]:
    """For each target its prompts, or why its task has none. Samples share one job."""
    jobs: dict[tuple[str, str], DryJob | str] = {}
    for target in targets:
        key = (target.task.name, target.mode)
        if key not in jobs:
            try:
                jobs[key] = job = DryJob(target, method)
                job.generate()
            except TaskError as error:
                jobs[key] = str(error)
        yield target, jobs[key]
