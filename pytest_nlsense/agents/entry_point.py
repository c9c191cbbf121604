"""Find the agent that an import path names, and its mode, without importing it."""

import ast
import importlib.util
import inspect
import pickle
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from pytest_nlsense.agents.source import UnreadableSource, read_source, syntax_tree
from pytest_nlsense.errors import NlsenseError, did_you_mean
from pytest_nlsense.runtime.wire import EntryPoint
from pytest_nlsense.text import shown_path

_EXAMPLE = "'home.pulse:Sustained'"
_Function = ast.FunctionDef | ast.AsyncFunctionDef
_MODE_BY_PARAMETER = {"events": "function", "is_stop": "stream", "input_streams": "batch"}
_MAX_REEXPORTS = 10


class ImportedAgent(Struct, frozen=True):
    entry_point: EntryPoint
    file: str  # in which it is defined
    mode: str


def find_agent(
    agent: object, params: Mapping[str, Any] | None, mode: str | None, folders: Sequence[Path]
) -> ImportedAgent:
    """Resolve `agent=`. A package that Python cannot find is looked for in `folders`."""
    module, name = _split(agent) if isinstance(agent, str) else _import_path_of(agent)
    root, file = _locate(module, folders)
    file, definition = _definition(module, name, root, file)
    if not (mode := mode or _detect_mode(definition)):
        raise NlsenseError(
            f"The source of {module}:{name} does not show its mode. Pass mode=, which is one of "
            "listener, function, stream and batch."
        )
    entry_point = EntryPoint(module, name, str(root), _pickled(params), mode != "listener")
    return ImportedAgent(entry_point, str(file), mode)


def _split(path: str) -> tuple[str, str]:
    module, _, name = path.partition(":")
    if not all(part.isidentifier() for part in [*module.split("."), *name.split(".")]):
        raise NlsenseError(
            f"agent={path!r} is not an import path. Write MODULE:NAME, as in {_EXAMPLE}, "
            "or give a file as path=FILE."
        )
    return module, name


def _import_path_of(agent: Any) -> tuple[str, str]:
    agent = agent if inspect.ismethod(agent) else inspect.unwrap(agent)
    if not (inspect.isclass(agent) or inspect.isfunction(agent)):
        raise NlsenseError(
            f"agent must be a class, a function or an import path such as {_EXAMPLE}, not a "
            f"{type(agent).__name__} object. Give its arguments as params={{...}}."
        )
    if "<" in agent.__qualname__ or agent.__module__ == "__main__":
        raise NlsenseError(
            f"{agent.__qualname__} has no import path, so the sandbox cannot load it. Define it at "
            "the top level of a module, and give it its values as params={...}."
        )
    return agent.__module__, agent.__qualname__


def _locate(module: str, folders: Sequence[Path]) -> tuple[Path, Path]:
    """Return the top-level package or module that contains a module, and the module's file."""
    top, *rest = module.split(".")
    roots = []
    if loaded := getattr(sys.modules.get(module), "__file__", None):
        file = Path(loaded).absolute()
        roots.append([file, *file.parents][len(rest) + (file.stem == "__init__")])
    elif top in sys.modules:
        roots += map(Path, getattr(sys.modules[top], "__path__", ()))
    elif spec := importlib.util.find_spec(top):
        roots += map(Path, spec.submodule_search_locations or [spec.origin or ""])
    roots += [folder / name for folder in folders for name in (top, f"{top}.py")]
    for root in roots:
        if found := _file_in(root.resolve(), rest):
            return root.resolve(), found
    raise NlsenseError(
        f"There is no module {module} on Python's path or in {shown_path(folders[-1])}. Check its "
        "name, install its package, or add its folder to pytest's `pythonpath`."
    )


def _file_in(root: Path, parts: Sequence[str]) -> Path | None:
    path = root.joinpath(*parts)
    files = (path / "__init__.py", path.with_suffix(".py")) if parts or root.is_dir() else (path,)
    return next((file for file in files if file.is_relative_to(root) and file.is_file()), None)


def _definition(module: str, name: str, root: Path, file: Path) -> tuple[Path, ast.stmt | None]:
    """Return the `def` or `class` of a name, following imports inside its package."""
    first, *inner = name.split(".")
    for _ in range(_MAX_REEXPORTS):
        bound = _bindings(_statements(file))
        if first not in bound and "*" not in bound:
            hint = did_you_mean(first, bound, "names")
            raise NlsenseError(f"The module {module} has no {first!r}. {hint}")
        node = bound.get(first)
        if not isinstance(node, ast.ImportFrom):
            for part in inner:
                node = _bindings(getattr(node, "body", [])).get(part)
            return file, node
        package = module.split(".")[: None if file.stem == "__init__" else -1]
        parts = package[: len(package) + 1 - node.level] if node.level else []
        parts += node.module.split(".") if node.module else []
        if parts[:1] != package[:1] or not (origin := _file_in(root, parts[1:])):
            break
        first = next(each.name for each in node.names if (each.asname or each.name) == first)
        module, file = ".".join(parts), origin
    return file, None


def _statements(file: Path) -> list[ast.stmt]:
    try:
        source = read_source(file)
    except UnreadableSource as error:
        raise NlsenseError(f"The agent {shown_path(file)} is unusable: {error}") from None
    if tree := syntax_tree(source):
        return tree.body
    try:
        compile(source, shown_path(file), "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError) as error:
        raise NlsenseError(f"The agent's module is not valid Python: {error}.") from None
    return []


def _bindings(statements: Sequence[ast.AST]) -> dict[str, Any]:
    """Map each name that the statements bind to the last node that binds it."""
    bound: dict[str, Any] = {}
    for node in statements:
        if isinstance(node, _Function | ast.ClassDef):
            bound[node.name] = node
        elif isinstance(node, ast.ImportFrom):
            bound |= {each.asname or each.name: node for each in node.names}
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound[node.id] = None
        else:
            bound |= _bindings(list(ast.iter_child_nodes(node)))
    return bound


def _detect_mode(definition: ast.stmt | None) -> str | None:
    if isinstance(definition, ast.ClassDef):
        return _detect_mode(_bindings(definition.body).get("__call__")) or "listener"
    if not isinstance(definition, _Function):
        return None
    arguments = [*definition.args.posonlyargs, *definition.args.args]
    first = next((each.arg for each in arguments if each.arg != "self"), "")
    yields = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(definition))
    return _MODE_BY_PARAMETER.get(first, "function" if yields else None)


def _pickled(params: Mapping[str, Any] | None) -> bytes:
    if not isinstance(params, Mapping | None):
        raise NlsenseError(f"params must be a dict of keyword arguments, not {params!r:.60}.")
    try:
        return pickle.dumps(dict(params or {}))
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise NlsenseError(
            f"params cannot be copied into the sandbox: {error}. Use values that pickle can store."
        ) from None
