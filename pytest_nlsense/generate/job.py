"""One agent in the making: what a generator is given, for real or for a dry run."""

import os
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
from pytest_nlsense.generate.extract_code import NO_CODE, extract_code
from pytest_nlsense.generate.generator import Generator, Trial
from pytest_nlsense.generate.log import Conversation, Exchange, Messages
from pytest_nlsense.generate.prompts import Templates
from pytest_nlsense.registry import Registry
from pytest_nlsense.tasks.brief_text import brief_text
from pytest_nlsense.tasks.task import Task

if TYPE_CHECKING:
    from pytest_nlsense.gateway.gateway import Gateway

Prompt = str | Sequence[Mapping[str, Any]]
# More at once would only slow each other towards the limit on real time.
_trial_slots = threading.Semaphore(max(os.cpu_count() or 1, 2))


class Target(Struct, frozen=True):
    """A file to be written."""

    task: Task
    mode: str
    sample: int | None
    path: Path
    log: Path


class Method(Struct, frozen=True, kw_only=True):
    """How the agents of a run are written."""

    registry: Registry
    generator: Generator
    templates: Templates
    framework: str
    temperature: float
    may_use_model: bool = False  # for a described task, which does not say whether it needs one


class _Job:
    def __init__(self, target: Target, method: Method) -> None:
        self._method = method
        task = target.task
        self.task, self.domain = task.name, task.domain
        self.uses_model: str | None = task.uses_model
        self.mode = target.mode
        facts = load_brief(task, method.registry.sources)
        self.brief = brief_text(facts)
        self._values = {
            "task": facts,
            "brief": self.brief,
            "mode": self.mode,
            "framework": method.framework,
            "may_use_model": method.may_use_model,
        }
        self.guide = method.templates.render("guide.md", **self._values)

    def render(self, template: str, /, **values: Any) -> str:
        known = self._values | {"guide": self.guide}
        return self._method.templates.render(template, **known | values)

    def ask(self, prompt: Prompt) -> str:
        raise NotImplementedError

    def run(self, reply: str) -> Trial:
        raise NotImplementedError

    def generate(self) -> str:
        generator = self._method.generator
        culprit = f"The generator {name_of(generator)}"
        with extension_errors(culprit):
            reply = generator.generate(self)
        if not isinstance(reply, str):
            raise ExtensionError(f"{culprit} returned {reply!r:.100}. It must return text.")
        return reply


class DryJob(_Job):
    """Notes the prompts, sends none and runs nothing. Every trial fails, so every round shows."""

    def __init__(self, target: Target, method: Method) -> None:
        super().__init__(target, method)
        self.prompts: list[Messages] = []
        self.certain = 0  # the requests that do not depend on how a trial went
        self._has_run = False

    def ask(self, prompt: Prompt) -> str:
        self.prompts.append(_messages(prompt))
        self.certain += not self._has_run
        return f"<the reply to request {len(self.prompts)}>"

    def run(self, reply: str) -> Trial:
        self._has_run = True
        return Trial("<what went wrong>", "<its prints>", {})


class LiveJob(_Job):
    def __init__(
        self,
        target: Target,
        method: Method,
        executor: Executor,
        gateway: "Gateway",
        conversation: Conversation,
    ) -> None:
        super().__init__(target, method)
        self._target = target
        self._executor = executor
        self._gateway = gateway
        self._conversation = conversation

    def ask(self, prompt: Prompt) -> str:
        messages = _messages(prompt)
        if earlier := self._conversation.replay(messages):
            return earlier.reply
        try:
            said = self._gateway.chat(
                messages, repeat=self._repeat, temperature=self._method.temperature
            )
        except ModelRefusal as refusal:
            self._conversation.refusal = str(refusal)
            raise
        self._conversation.add(Exchange(messages, said.text, said.finish_reason, said.usage))
        return said.text

    def run(self, reply: str) -> Trial:
        code = self.code_in(reply)
        if code is None:
            return Trial("the reply held no Python code.", "", {})
        prepared, registry = self._prepared, self._method.registry
        agent = program(code, None, f"{self._target.task.agent}.py", self.mode, registry)
        with _trial_slots:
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

    def code_in(self, reply: str) -> str | None:
        registry = self._method.registry
        mode = registry.mode(self.mode)

        def fits(code: str) -> bool:  # `detect_mode` alone calls whatever fits no mode a listener
            return registry.detect_mode(code) == mode.name and mode.detect(code)

        return extract_code(reply, fits)

    def source(self) -> str:
        return self.code_in(self.generate()) or NO_CODE

    @property
    def _repeat(self) -> int:
        return self._target.sample or 0

    @cached_property
    def _prepared(self) -> PreparedTask:
        """The task less its answers, so that a trial cannot even load them."""
        task = self._target.task
        outputs = tuple(replace(output, items=None, path=None) for output in task.outputs)
        task = replace(task, reference=None, outputs=outputs)
        return prepare(task, PRACTICE_SEED, self._method.registry, self._executor.settings)


def _messages(prompt: Prompt) -> Messages:
    if isinstance(prompt, str):
        return [{"role": "user", "content": prompt}]
    return [dict(message) for message in prompt]
