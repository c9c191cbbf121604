"""Import a checkout's task classes, and those of the user's own files. This runs their code."""

import ast
import importlib
import importlib.util
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from pytest_nlsense.errors import NlsenseError, did_you_mean
from pytest_nlsense.importer import shim
from pytest_nlsense.importer.messages import PACKAGE, Request, Unconvertible

_TASKS = f"{PACKAGE}.tasks"
_BENCHMARK = "TASKS_WITH_DATA"


class _NotImported:
    """The base of a placeholder for a task class whose file could not be imported."""

    problem: str

    def __init__(self) -> None:
        raise Unconvertible(self.problem)


def select_classes(request: Request) -> tuple[dict[str, type], int]:
    """Return the chosen task classes by name, and the number of the others."""
    package = _import_tasks(Path(request.work, PACKAGE))
    base = importlib.import_module(f"{_TASKS}.task_config_base")

    def tasks_in(module: ModuleType) -> dict[str, type]:
        return {
            value.__name__: value
            for value in vars(module).values()
            if isinstance(value, type)
            and issubclass(value, base.TaskConfigBase | _NotImported)
            and value.__module__ != base.__name__
            and not value.__name__.startswith("_")
        }

    exposed = tasks_in(package)
    own: dict[str, type] = {}
    for name in request.includes:
        found = tasks_in(_import_own(name, request))
        if not found:
            raise NlsenseError(f"{name} has no subclass of SingleAgentTaskConfigBase to convert.")
        # A task that the file only imports from the checkout, to extend it, is not the user's.
        own |= {key: cls for key, cls in found.items() if exposed.get(key) is not cls} or found
    benchmark = {cls.__name__: cls for cls in getattr(package, _BENCHMARK, exposed).values()}
    known = benchmark | exposed | own
    for name in request.names:
        if name not in known:
            raise NlsenseError(f"There is no task {name!r}. {did_you_mean(name, known, 'tasks')}")
    names = request.names or (known if request.every_class else benchmark | own)
    chosen = {name: known[name] for name in names}
    return chosen, len(known) - len(chosen)


def describe(error: BaseException) -> str:
    """Describe an exception in one line, with the last place that is not in a library."""
    libraries = (sys.prefix, sys.base_prefix, str(Path(__file__).parent), "<")
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(libraries)]
    place = f" (at {own[-1].filename}:{own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"


def _import_tasks(folder: Path) -> ModuleType:
    # The real packages' `__init__` files would import the runtime and build every task.
    shim.add_module(PACKAGE, str(folder))
    package = shim.add_module(_TASKS, str(folder / "tasks"))
    if (folder / "tasks" / "task_tag.py").exists():
        shim.add_module("pydantic", BaseModel=shim.Model)
        importlib.import_module(f"{_TASKS}.task_tag")
        del sys.modules["pydantic"]  # a user's task gets the real one
    file = folder / "tasks" / "__init__.py"
    package.__file__ = str(file)
    failed_imports: list[str] = []
    for statement in ast.parse(file.read_bytes(), str(file)).body:
        if not isinstance(statement, ast.Expr):  # a bare call is what builds every task
            _execute(statement, vars(package), failed_imports)
    return package


def _execute(statement: ast.stmt, names: dict[str, Any], failed_imports: list[str]) -> None:
    """Run a statement of the task list. After a failed import, unknown names are placeholders."""
    code = compile(ast.Module([statement], []), names["__file__"], "exec", dont_inherit=True)
    while True:
        try:
            exec(code, names)
            return
        except Exception as error:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                failed_imports.append(describe(error))
                return
            missing = error.name if isinstance(error, NameError) else None
            if not missing or missing in names or not failed_imports:
                raise
            problem = f"cannot be imported: {'; or '.join(dict.fromkeys(failed_imports))}"
            names[missing] = type(missing, (_NotImported,), {"problem": problem})


def _import_own(name: str, request: Request) -> ModuleType:
    """Import a file, or a module by its name."""
    path, package = Path(name).resolve(), Path(request.checkout, PACKAGE)
    try:
        if path.suffix != ".py":
            return importlib.import_module(name)
        if path.is_relative_to(package):  # by name, so that its relative imports work
            parts = path.with_suffix("").relative_to(request.checkout).parts
            return importlib.import_module(".".join(parts))
        sys.path.append(str(path.parent))
        spec = importlib.util.spec_from_file_location(f"_included_{len(sys.modules)}", path)
        assert spec and spec.loader
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise NlsenseError(f"--include {name} cannot be imported: {describe(error)}") from None
    return module
