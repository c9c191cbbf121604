"""Detect an agent's mode from its source. The drivers that run agents are in runtime/modes/."""

import ast
import functools
import os
import re
import warnings
from collections.abc import Mapping
from pathlib import Path

from pytest_nlsense.agents.source import UnreadableSource, read_source, syntax_tree
from pytest_nlsense.errors import extension_errors, name_of

_DRIVERS = Path(__file__).parent.parent / "runtime" / "modes"


class Mode:
    """A way to drive agents.

    `driver` is a self-contained Python file with a function `drive(session)`, which runs in the
    sandbox.
    """

    name: str
    driver: Path

    def detect(self, source: str) -> bool:
        """Check whether the source is an agent of this mode, without running it."""
        raise NotImplementedError


class _ListenerMode(Mode):
    name = "listener"
    driver = _DRIVERS / "listener.py"

    def detect(self, source: str) -> bool:
        if "chainstream" not in source or not re.search(r"class +\w+ *\([^)]*Agent", source):
            return False
        # No other mode can match, so this is a listener even if it has a syntax error.
        if "process_data" not in source:
            return True
        return any(
            _last_name(base) == "Agent"
            for node in _top_level(source)
            if isinstance(node, ast.ClassDef)
            for base in node.bases
        )


class _StreamMode(Mode):
    name = "stream"
    driver = _DRIVERS / "stream.py"

    def detect(self, source: str) -> bool:
        return (
            "get_stream_interface" in source
            and _has_process_data(source)
            and _uses_stream_interface(source)
        )


class _BatchMode(Mode):
    name = "batch"
    driver = _DRIVERS / "batch.py"

    def detect(self, source: str) -> bool:
        return _has_process_data(source)


class _FunctionMode(Mode):
    name = "function"
    driver = _DRIVERS / "function.py"

    def detect(self, source: str) -> bool:
        # Only a `def` counts, since a listener's file may well assign or import `agent`.
        if not re.search(r"(?m)^(async\s+)?def\s+agent\b", source):
            return False
        # A syntax error must not change the mode, and with it what the agent's folder means.
        return not _top_level(source) or any(
            isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == "agent"
            for node in _top_level(source)
        )


def builtin_modes() -> list[Mode]:
    return [_ListenerMode(), _StreamMode(), _BatchMode(), _FunctionMode()]


def first_match(source: str, modes: Mapping[str, Mode]) -> str | None:
    """Return the name of the first mode that detects the source."""
    for mode in modes.values():
        with extension_errors(f"The mode {name_of(mode)}"):
            if mode.detect(source):
                return mode.name
    return None


def reserved_folder_names(modes: Mapping[str, Mode]) -> set[str]:
    """Return the folder names that always mean a mode. In release 0.1, `function` did not."""
    return {name for name, mode in modes.items() if not isinstance(mode, _FunctionMode)}


def driver_problem(mode: Mode) -> str | None:
    """Describe an obvious error in a mode's driver, which would otherwise fail every agent."""
    driver = getattr(mode, "driver", None)
    if not isinstance(driver, str | os.PathLike) or not os.path.isfile(driver):
        return f"has no driver: {str(driver)!r} is not a file."
    if Path(driver).parent == _DRIVERS:
        return None
    try:
        source = read_source(driver)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code = compile(source, driver, "exec", dont_inherit=True)
    except (UnreadableSource, SyntaxError, ValueError, RecursionError) as error:
        return f"has a driver that Python cannot load, {driver}: {error}"
    for node in _top_level(source):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == "drive":
            arguments = [*node.args.posonlyargs, *node.args.args]
            takes_one = len(arguments) - len(node.args.defaults) <= 1 <= len(arguments)
            if isinstance(node, ast.AsyncFunctionDef) or not (takes_one or node.args.vararg):
                return f"has a driver, {driver}, whose `drive` must be `def drive(session)`."
    if "drive" not in code.co_names:
        return f"has a driver, {driver}, with no function `drive(session)`."
    return None


@functools.lru_cache(maxsize=1)
def _top_level(source: str) -> list[ast.stmt]:
    tree = syntax_tree(source)
    return tree.body if tree else []


def _has_process_data(source: str) -> bool:
    if "process_data" not in source:
        return False
    statements = list(_top_level(source))
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            names = [node.name]
        elif isinstance(node, ast.Assign):
            names = [getattr(target, "id", "") for target in node.targets]
        elif isinstance(node, ast.ImportFrom):
            names = [alias.asname or alias.name for alias in node.names]
        else:
            names = []
        if "process_data" in names:
            return True
        if isinstance(node, ast.If | ast.Try):
            statements += node.body + node.orelse
    return False


def _last_name(node: ast.AST) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _uses_stream_interface(source: str) -> bool:
    """Check whether `get_stream_interface` is used, rather than only imported or mentioned."""
    nodes = [node for statement in _top_level(source) for node in ast.walk(statement)]
    name = "get_stream_interface"
    aliases = {n.asname for n in nodes if isinstance(n, ast.alias) and n.name == name and n.asname}
    return not {name, *aliases}.isdisjoint(map(_last_name, nodes))
