"""The half of a mode that stays outside the sandbox: telling its agents by their source."""

import ast
import functools
import os
import re
import warnings
from pathlib import Path

from pytest_nlsense.agents.source import UnreadableSource, read_source, syntax_tree

_DRIVERS = Path(__file__).parent.parent / "runtime" / "modes"


class Mode:
    """A way to drive agents.

    `driver` is a self-contained Python file with a function `drive(session)`, which runs in the
    sandbox.
    """

    name: str
    driver: Path

    def detect(self, source: str) -> bool:
        """Whether this source is an agent of this mode. It must not run the source."""
        raise NotImplementedError


class _Listener(Mode):
    name = "listener"
    driver = _DRIVERS / "listener.py"

    def detect(self, source: str) -> bool:
        if "chainstream" not in source or not re.search(r"class +\w+ *\([^)]*Agent", source):
            return False
        # With nothing else to be, it is a listener whether it parses or not.
        if "process_data" not in source:
            return True
        return any(
            _last_name(base) == "Agent"
            for node in _top_level(source)
            if isinstance(node, ast.ClassDef)
            for base in node.bases
        )


class _Stream(Mode):
    name = "stream"
    driver = _DRIVERS / "stream.py"

    def detect(self, source: str) -> bool:
        return "get_stream_interface" in source and _has_process_data(source) and _polls(source)


class _Batch(Mode):
    name = "batch"
    driver = _DRIVERS / "batch.py"

    def detect(self, source: str) -> bool:
        return _has_process_data(source)


def builtin_modes() -> list[Mode]:
    return [_Listener(), _Stream(), _Batch()]


def driver_problem(mode: Mode) -> str | None:
    """What is plainly wrong with a mode's driver. In the sandbox it would fail every agent."""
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
            fits = len(arguments) - len(node.args.defaults) <= 1 <= len(arguments)
            if isinstance(node, ast.AsyncFunctionDef) or not (fits or node.args.vararg):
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


def _polls(source: str) -> bool:
    """Whether `get_stream_interface` is used, rather than only imported or mentioned."""
    nodes = [node for statement in _top_level(source) for node in ast.walk(statement)]
    name = "get_stream_interface"
    aliases = {n.asname for n in nodes if isinstance(n, ast.alias) and n.name == name and n.asname}
    return not {name, *aliases}.isdisjoint(map(_last_name, nodes))
