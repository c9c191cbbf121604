"""The built-in strategies, registered as any plugin's are."""

import json
from collections.abc import Mapping
from typing import Any

from pytest_nlsense.agents.modes import builtin_modes
from pytest_nlsense.data.source import Source
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.endpoint import ModelRefusal
from pytest_nlsense.generate.few_shot import Examples
from pytest_nlsense.generate.generator import Generator, Job, Trial
from pytest_nlsense.text import cut_middle, printable, shorten

_ITEMS_SHOWN, _ITEM_WIDTH, _PRINTS_SHOWN = 5, 300, 2000


class ZeroShot(Generator):
    name = "zero-shot"

    def generate(self, job: Job) -> str:
        return job.ask(job.render("zero_shot.md"))


class FewShot(Generator):
    name = "few-shot"

    def __init__(self, shots: int, examples: Examples) -> None:
        self._shots = shots
        self._examples = examples

    def generate(self, job: Job) -> str:
        examples = self._examples.choose(job, self._shots)
        return job.ask(job.render("few_shot.md", examples=examples))


class ChainOfThought(Generator):
    name = "cot"

    def generate(self, job: Job) -> str:
        opening = [_user(job.render("cot_plan.md"))]
        plan = job.ask(opening)
        return job.ask([*opening, _assistant(plan), _user(job.render("cot_code.md"))])


class Feedback(Generator):
    name = "feedback"

    def __init__(self, rounds: int) -> None:
        self._rounds = rounds

    def generate(self, job: Job) -> str:
        messages = [_user(job.render("zero_shot.md"))]
        reply = job.ask(messages)
        for _ in range(self._rounds):
            trial = job.run(reply)
            if not trial.problem and any(trial.outputs.values()):
                break
            messages += [_assistant(reply), _user(job.render("feedback.md", **_shown(trial)))]
            try:
                reply = job.ask(messages)
            except ModelRefusal:  # the conversation has outgrown the model's context
                break
        return reply


class Direct(Generator):
    name = "direct"
    default_mode = "batch"

    def generate(self, job: Job) -> str:
        if job.mode not in (modes := [mode.name for mode in builtin_modes()]):
            raise NlsenseError(f"The direct strategy writes only these modes: {', '.join(modes)}.")
        return job.render("direct_agent.py.jinja", prompt=job.render("direct.md"))


class BuiltinStrategies:
    """The plugin that provides them, with the command's options."""

    def __init__(self, sources: Mapping[str, Source], shots: int, rounds: int) -> None:
        few_shot = FewShot(shots, Examples(sources))
        self._all = [ZeroShot(), few_shot, ChainOfThought(), Feedback(rounds), Direct()]

    def pytest_nlsense_generators(self) -> list[Generator]:
        return self._all


def _user(text: str) -> dict[str, str]:
    return {"role": "user", "content": text}


def _assistant(text: str) -> dict[str, str]:
    # Some endpoints refuse an empty message.
    return {"role": "assistant", "content": text if text.strip() else "(no reply)"}


def _shown(trial: Trial) -> dict[str, Any]:
    prints = cut_middle(trial.prints.strip(), _PRINTS_SHOWN, "[...]")
    outputs = [
        {"name": name, "count": len(items), "first": list(map(_line, items[:_ITEMS_SHOWN]))}
        for name, items in trial.outputs.items()
    ]
    return {"problem": printable(trial.problem), "prints": printable(prints), "outputs": outputs}


def _line(item: Any) -> str:
    return printable(shorten(json.dumps(item, ensure_ascii=False), _ITEM_WIDTH))
