"""The built-in generation strategies. They are registered through the same hook as a plugin's."""

from typing import Any

from pytest_nlsense.agents.modes import builtin_modes
from pytest_nlsense.data.loading import Sources
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.endpoint import ModelRefusal
from pytest_nlsense.generate.few_shot import Examples
from pytest_nlsense.generate.generator import Generator, Job, Trial
from pytest_nlsense.text import cut_middle, item_text, printable

# How much of a trial the feedback strategy shows to the model.
_MAX_ITEMS = 5
_MAX_ITEM_CHARS = 300
_MAX_PRINT_CHARS = 2000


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
        messages = [_user(job.render("cot_plan.md"))]
        plan = job.ask(messages)
        return job.ask([*messages, _assistant(plan), _user(job.render("cot_code.md"))])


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
            feedback = job.render("feedback.md", **_feedback_values(trial))
            messages += [_assistant(reply), _user(feedback)]
            try:
                reply = job.ask(messages)
            except ModelRefusal:  # usually the conversation exceeds the model's context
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
    """The plugin that provides the built-in strategies, configured by the command's options."""

    def __init__(self, sources: Sources, shots: int, rounds: int) -> None:
        few_shot = FewShot(shots, Examples(sources))
        self._strategies = [ZeroShot(), few_shot, ChainOfThought(), Feedback(rounds), Direct()]

    def pytest_nlsense_generators(self) -> list[Generator]:
        return self._strategies


def _user(text: str) -> dict[str, str]:
    return {"role": "user", "content": text}


def _assistant(text: str) -> dict[str, str]:
    # Some endpoints reject an empty message.
    return {"role": "assistant", "content": text if text.strip() else "(no reply)"}


def _feedback_values(trial: Trial) -> dict[str, Any]:
    prints = cut_middle(trial.prints.strip(), _MAX_PRINT_CHARS, "[...]")
    outputs = [
        {"name": name, "count": len(items), "first": list(map(_format_item, items[:_MAX_ITEMS]))}
        for name, items in trial.outputs.items()
    ]
    return {"problem": printable(trial.problem), "prints": printable(prints), "outputs": outputs}


def _format_item(item: Any) -> str:
    return printable(item_text(item, _MAX_ITEM_CHARS))
