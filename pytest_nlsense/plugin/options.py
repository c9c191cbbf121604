"""The command-line options, each of which is also an ini key."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import pytest

T = TypeVar("T")

# Name, metavar (empty for a flag), and help. A metavar that ends in + is repeatable.
_OPTIONS = (
    (
        "agent-dir",
        "DIR+",
        "Test the agents in DIR, laid out as [CANDIDATE/][MODE/]TASK[.N].py. "
        "Example: pytest --nlsense-agent-dir gen_out/ -n auto",
    ),
    (
        "samples",
        "FILE+",
        "Test the agents in a JSON Lines file. Each line has `task`, and `reply` or `code`.",
    ),
    (
        "pack",
        "DIR+",
        "A folder with tasks/, or `builtin`. "
        "Default: the current folder or the rootdir if it is a pack, else the built-in one.",
    ),
    (
        "suite",
        "NAME+",
        "core, perception or all. Default: the suites for which there is an agent.",
    ),
    ("split", "{practice,test}", "Which recordings to run on, if a task has any. Default: test."),
    ("mode", "MODE+", "Run only agents of this mode: listener, batch, stream or function."),
    ("metric", "NAME", "Score with this metric instead of each task's."),
    ("threshold", "X", "Pass at this score, from 0 to 1, instead of each task's threshold."),
    ("deadlines", "{on,off}", "off: judge only what agents emit, and not when. Default: on."),
    ("timeout", "SECONDS", "CPU time limit per case. Default: the task's, or 10."),
    ("memory", "MIB", "Memory limit per case. Default: the task's, or 1024."),
    ("model-calls", "N", "Maximum model calls per case. Default: the task's, or 1000."),
    ("output-items", "N", "Maximum output items per case. Default: the task's, or 100000."),
    (
        "isolation",
        "{auto,strict,off}",
        "auto (default): use every available guard. strict: refuse to run unless all are. "
        "off (command line only): run agents inside pytest, for debuggers and coverage.",
    ),
    ("path", "DIR+", "Let agents read and import from DIR."),
    ("update", "", "Store the one selected agent's output as its task's expected output."),
    ("shrink", "", "Reduce each failing case to a few input items, and write it as a scenario."),
    ("shrink-dir", "DIR", "Where --nlsense-shrink writes its scenarios. Default: shrunk/."),
    ("shrink-trials", "N", "Maximum trials for shrinking one case. Default: 500."),
    ("shrink-models", "", "Let the trials of --nlsense-shrink call the model."),
    ("seed", "S[,S...]+", "Which samples of the data to run on. Default: 0."),
    ("repeat", "N", "Run each case N times."),
    ("require-all", "", "Fail a selected task that has no agent, and a skipped case."),
    ("report", "DIR", "Write cases.jsonl, report.json, cases.csv and report.html to DIR."),
    ("resume", "", "Reuse the unchanged finished cases in the report folder."),
    ("baseline", "REPORT", "Fail only the cases that are worse than in this earlier report."),
    (
        "gate",
        "{any,significant}",
        "With a baseline. any (default): fail if any case is worse. "
        "significant: fail only on a drop that a paired test confirms.",
    ),
    (
        "fail-under",
        "[solved=]X",
        "Exit 0 when every candidate's score_all, or its solved, is at least X.",
    ),
    (
        "rank-by",
        "{solved,score_all}",
        "The figure that orders the leaderboard. Default: solved, or score_all for perception.",
    ),
    ("prices", "FILE", "Turn tokens into money, with the price of each model in this YAML file."),
    ("model", "NAME+", "The model for agents; image=, audio= or embedding=NAME sets one kind."),
    ("api-url", "URL", "An OpenAI-compatible endpoint. Default: $OPENAI_BASE_URL."),
    ("api-key", "KEY", "The endpoint's API key. Default: $OPENAI_API_KEY."),
    ("concurrency", "N", "Maximum concurrent model requests, across workers. Default: 8."),
    ("cache", "FILE", "Cache model replies in FILE. With no URL, only replay them."),
    ("eval", "TASK+", "Evaluate the model directly on a task that has a solver, such as piqa."),
    ("mutants", "", "In task checks, list the mutations of each reference that still pass."),
)


def _key(name: str) -> str:
    return "nlsense_" + name.replace("-", "_")


def add_options(parser: pytest.Parser) -> None:
    group = parser.getgroup("nlsense", "testing agents on sensor streams")
    for name, metavar, text in _OPTIONS:
        flag = f"--nlsense-{name}"
        if not metavar:
            group.addoption(flag, action="store_true", default=None, help=text)
            parser.addini(_key(name), f"Same as {flag}", type="bool", default=False)
        elif metavar.endswith("+"):
            group.addoption(flag, action="append", metavar=metavar[:-1], help=text + " Repeatable.")
            parser.addini(_key(name), f"Same as {flag}, one value per line", type="linelist")
        else:
            group.addoption(flag, metavar=metavar, help=text)
            parser.addini(_key(name), f"Same as {flag}")
    about = "Add each case's properties to JUnit XML. Default: true"
    parser.addini("nlsense_junit_properties", about, type="bool", default=True)


def join_values(arguments: Iterable[object]) -> tuple[str, ...]:
    """Rewrite each `--nlsense-x VALUE` as `--nlsense-x=VALUE`."""
    flags = {f"--nlsense-{name}" for name, metavar, _ in _OPTIONS if metavar}
    rest = map(str, arguments)
    return tuple(f"{word}={next(rest, '')}" if word in flags else word for word in rest)


def on_command_line(config: pytest.Config, name: str) -> bool:
    return getattr(config.option, _key(name)) is not None


def any_given(config: pytest.Config) -> bool:
    return any(value(config, name) for name, _, _ in _OPTIONS) or on_command_line(
        config, "agent-dir"
    )


def value(config: pytest.Config, name: str, namespace: object = None) -> Any:
    """Return an option's value from the command line, a workspace or the ini file, else None."""
    given = getattr(namespace or config.option, _key(name), None)
    if given is not None:
        return given
    if name in ("agent-dir", "pack", "split") and (folder := _workspace(config)):
        return {"agent-dir": [str(folder / "gen_out")], "pack": [str(folder)]}.get(name, "practice")
    try:
        found = config.getini(_key(name))
    except (TypeError, ValueError, pytest.UsageError) as error:
        found = _toml_value(config, name, error)
    return None if found in ("", []) else found


def _workspace(config: pytest.Config) -> Path | None:
    """Return the folder from `nlsense workspace` that pytest was started in, if there is one.

    It has no ini file, since pytest would also apply that when its gen_out/ is judged outside.
    """
    here = config.invocation_params.dir
    folders = (
        each for each in (here, *here.parents) if os.path.isfile(each / ".nlsense-workspace")
    )
    return next(folders, None)


def _toml_value(config: pytest.Config, name: str, error: Exception) -> Any:
    """Accept TOML values that pytest rejects: a number, or a single path instead of a list."""
    import tomllib

    metavar = next(metavar for known, metavar, _ in _OPTIONS if known == name)
    if metavar and config.inipath and config.inipath.suffix == ".toml":
        document = tomllib.loads(config.inipath.read_text("utf-8"))
        table = document.get("pytest") or document.get("tool", {}).get("pytest", {})
        found = table.get("ini_options", table).get(_key(name))
        values = found if isinstance(found, list) and metavar.endswith("+") else [found]
        if all(type(each) in (str, int, float) for each in values):
            return list(map(str, values)) if metavar.endswith("+") else str(found)
    raise pytest.UsageError(f"The ini key {_key(name)} is not valid: {error}") from None


def words(config: pytest.Config, name: str) -> list[str]:
    """Return the values of a repeatable option, splitting each at commas and spaces."""
    given = value(config, name) or ()
    return [word for each in given for word in str(each).replace(",", " ").split()]


def number(config: pytest.Config, name: str, kind: Callable[[str], T]) -> T | None:
    given = value(config, name)
    try:
        return None if given is None else kind(given)
    except ValueError:
        wanted = "a whole number" if kind is int else "a number"
        raise pytest.UsageError(f"--nlsense-{name} must be {wanted}, not {given!r}.") from None


def switch(config: pytest.Config, name: str) -> bool:
    """Return the value of an option that is `on` by default, or `off`."""
    given = value(config, name) or "on"
    if given not in ("on", "off"):
        raise pytest.UsageError(f"--nlsense-{name} must be on or off, not {given!r}.")
    return bool(given == "on")


def choice(config: pytest.Config, name: str, choices: Sequence[str]) -> str | None:
    given: str | None = value(config, name)
    if given is not None and given not in choices:
        raise pytest.UsageError(f"--nlsense-{name} must be {' or '.join(choices)}, not {given!r}.")
    return given


def base_folder(config: pytest.Config, name: str, namespace: object = None) -> Path:
    """Return the folder that an option's paths are relative to, by pytest's own rule."""
    if getattr(namespace or config.option, _key(name), None) is None and config.inipath:
        return config.inipath.parent
    return config.invocation_params.dir


def paths(config: pytest.Config, name: str, namespace: object = None) -> list[Path]:
    given = value(config, name, namespace)
    texts = [] if given is None else given if isinstance(given, list) else [given]
    if "" in texts:
        raise pytest.UsageError(f"--nlsense-{name} was given an empty path. Is a variable unset?")
    base = base_folder(config, name, namespace)
    found = (Path(os.path.abspath(base / os.path.expanduser(text))) for text in texts)
    return list(dict.fromkeys(found))


def path(config: pytest.Config, name: str) -> Path | None:
    return next(iter(paths(config, name)), None)
