"""The `Job` that a generator is given for one agent: a live one, or one for a dry run."""

import threading
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.failure import explain
from pytest_nlsense.case.prepared import PreparedTask, prepare, program
from pytest_nlsense.data.practice import PRACTICE_SEED, load_brief
from pytest_nlsense.errors import ExtensionError, extension_errors, name_of
from pytest_nlsense.gateway.endpoint import ModelFault, ModelRefusal
from pytest_nlsense.generate.extract_code import NO_CODE
from pytest_nlsense.generate.generator import Generator, Trial
from pytest_nlsense.generate.log import Conversation, Exchange, Messages
from pytest_nlsense.generate.prompts import Templates
from pytest_nlsense.generate.reply_code import reply_code
from pytest_nlsense.registry import Registry
from pytest_nlsense.tasks.brief_text import brief_text
from pytest_nlsense.tasks.task import Task

if TYPE_CHECKING:
    from pytest_nlsense.gateway.gateway import Gateway

Prompt = str | Sequence[Mapping[str, Any]]


class Target(Struct, frozen=True):
    """An agent file to generate."""

    task: Task
    mode: str
    sample: int | None
    path: Path
    log: Path


class JobConfig(Struct, frozen=True, kw_only=True):
    """What all the jobs of a run share."""

    registry: Registry
    generator: Generator
    templates: Templates
    framework: str
    temperature: float
    may_use_model: bool = False  # with --describe, where no task file says whether it does


class _BaseJob:
    def __init__(self, target: Target, config: JobConfig) -> None:
        self._config = config
        task = target.task
        self.task, self.domain = task.name, task.domain
        self.uses_model: str | None = task.uses_model
        self.mode = target.mode
        brief = load_brief(task, config.registry.sources)
        self.brief = brief_text(brief)
        self._values = {
            "task": brief,
            "brief": self.brief,
            "mode": self.mode,
            "framework": config.framework,
            "may_use_model": config.may_use_model,
        }
        self.guide = config.templates.render("guide.md", **self._values)

    def render(self, template: str, /, **values: Any) -> str:
        known = self._values | {"guide": self.guide}
        return self._config.templates.render(template, **known | values)

    def ask(self, prompt: Prompt) -> str:
        raise NotImplementedError

    def run(self, reply: str) -> Trial:
        raise NotImplementedError

    def generate(self) -> str:
        generator = self._config.generator
        subject = f"The generator {name_of(generator)}"
        with extension_errors(subject):
            reply = generator.generate(self)
        if not isinstance(reply, str):
            raise ExtensionError(f"{subject} returned {reply!r:.100}. It must return text.")
        return reply


class DryJob(_BaseJob):
    """Records prompts without sending them. Every trial fails, so that every round is shown."""

    def __init__(self, target: Target, config: JobConfig) -> None:
        super().__init__(target, config)
        self.prompts: list[Messages] = []
        self.min_requests = 0  # the requests that do not depend on a trial's result
        self._has_run = False

    def ask(self, prompt: Prompt) -> str:
        self.prompts.append(_messages(prompt))
        if not self._has_run:
            self.min_requests += 1
        return f"<the reply to request {len(self.prompts)}>"

    def run(self, reply: str) -> Trial:
        self._has_run = True
        return Trial("<what went wrong>", "<its prints>", {})


class LiveJob(_BaseJob):
    """Sends prompts to the model, and runs trials in the sandbox."""

    def __init__(
        self,
        target: Target,
        config: JobConfig,
        executor: Executor,
        gateway: "Gateway",
        conversation: Conversation,
        trial_slots: threading.Semaphore,
    ) -> None:
        super().__init__(target, config)
        self._target = target
        self._executor = executor
        self._gateway = gateway
        self._conversation = conversation
        self._trial_slots = trial_slots

    def ask(self, prompt: Prompt) -> str:
        messages = _messages(prompt)
        if stored := self._conversation.replay(messages):
            return stored.reply
        try:
            response = self._gateway.chat(
                messages, repeat=self._repeat, temperature=self._config.temperature
            )
        except ModelRefusal as refusal:
            self._conversation.refusal = str(refusal)
            raise
        details = response.finish_reason, response.usage, response.model, response.seconds
        self._conversation.add(Exchange(messages, response.text, *details))
        return response.text

    def run(self, reply: str) -> Trial:
        code = self._extract_code(reply)
        if code is None:
            return Trial("the reply contained no Python code.", "", {})
        prepared, registry = self._prepared, self._config.registry
        agent = program(code, None, f"{self._target.task.agent}.py", self.mode, registry)
        with self._trial_slots:
            execution, use = self._executor.execute(
                prepared, agent, repeat=self._repeat, isolated=True
            )
        self._conversation.add_trial(use.usage)
        if use.fault:
            raise ModelFault(use.fault)
        problem = explain.problem(execution, use, prepared, prepared.task.limits)
        problems = [problem] if problem else []
        if problem or not any(execution.outputs.values()):
            problems += explain.stray_output(execution, prepared)
        return Trial("\n".join(problems), execution.stdout, execution.outputs)

    def _extract_code(self, reply: str) -> str | None:
        code, self._conversation.left_out = reply_code(reply, self.mode, self._config.registry)
        return code or None

    def generate_source(self) -> str:
        return self._extract_code(self.generate()) or NO_CODE

    @property
    def _repeat(self) -> int:
        return self._target.sample or 0

    @cached_property
    def _prepared(self) -> PreparedTask:
        """Prepare the task without its expected output, so that a trial cannot load it."""
        task = self._target.task
        outputs = tuple(replace(output, items=None, path=None) for output in task.outputs)
        task = replace(task, reference=None, outputs=outputs)
        return prepare(task, PRACTICE_SEED, self._config.registry, self._executor.settings)


def _messages(prompt: Prompt) -> Messages:
    if isinstance(prompt, str):
        return [{"role": "user", "content": prompt}]
    return [dict(message) for message in prompt]
