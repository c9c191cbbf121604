"""The Inspect AI task `pytest_nlsense/nlsense`. Only Inspect's entry point imports this."""

import functools
import os

import anyio
import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate

from pytest_nlsense.case.context import open_catalog
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.settings import NO_MODEL, model_settings
from pytest_nlsense.rewards import prompt, reward


@inspect_ai.task
def nlsense(
    tasks: str | list[str] | None = None,
    mode: str = "listener",
    seed: int = 0,
    pack: str | None = None,
) -> inspect_ai.Task:
    """Have the model write an agent for each task, and score it in pytest-nlsense's sandbox.

    Args:
        tasks: The tasks' names. By default, every core task that can be judged.
        mode: The mode of the agents.
        seed: The sample of the data to run them on.
        pack: A pack's folder, or `builtin`.
    """
    pack = pack if pack in (None, "builtin") else os.path.abspath(str(pack))
    samples = [
        Sample([ChatMessageUser(content=each["content"]) for each in messages], id=name)
        for name in _task_names([tasks] if isinstance(tasks, str) else tasks, mode, pack)
        for messages in [prompt(name, mode, pack=pack)]
    ]
    return inspect_ai.Task(samples, solver=generate(), scorer=agent_score(mode, seed, pack))


def _task_names(named: list[str] | None, mode: str, pack: str | None) -> list[str]:
    """Choose the tasks, and refuse one that cannot be judged before any reply is paid for."""
    catalog = open_catalog(pack)[1]
    has_model = model_settings().configured
    for name in named or ():
        if catalog.find(name).require().uses_model and not has_model:
            raise NlsenseError(f"The agents for {name} call a model. {NO_MODEL}")
    return list(dict.fromkeys(named or ())) or [
        task.name
        for task in (entry.require() for entry in catalog.tasks(["core"]))
        if task.takes_mode(mode) and not task.solver and (has_model or not task.uses_model)
    ]


@scorer(metrics=[mean(), stderr()])
def agent_score(mode: str = "listener", seed: int = 0, pack: str | None = None) -> Scorer:
    """Score the agent in a reply, from 0 to 1."""
    judge = functools.partial(reward, mode=mode, seed=seed, pack=pack)

    async def score(state: TaskState, target: Target) -> Score:
        reply = state.output.completion
        return Score(value=await anyio.to_thread.run_sync(judge, str(state.sample_id), reply))

    return score
