"""Call the hooks and validate what they return. Every error names the extension at fault."""

import functools
import importlib.util
import inspect
import os
import sys
import traceback
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

import pluggy

from pytest_nlsense import hookspecs
from pytest_nlsense.agents.modes import Mode, driver_problem, first_match
from pytest_nlsense.agents.source import Submission
from pytest_nlsense.data.source import Source
from pytest_nlsense.errors import (
    ExtensionError,
    NlsenseError,
    did_you_mean,
    extension_error,
    extension_errors,
    name_of,
)
from pytest_nlsense.scoring.metric import Metric
from pytest_nlsense.tasks.catalog import Catalog, CodeTask
from pytest_nlsense.tasks.packs import Pack, builtin_pack, choose_packs
from pytest_nlsense.text import shown_path

if TYPE_CHECKING:
    from pytest_nlsense.data.cache import InputCache
    from pytest_nlsense.data.loading import Sources

T = TypeVar("T")
_PREFIX = "pytest_nlsense_"
_BUILTIN = "pytest_nlsense.builtin"


class Registry:
    """The sources, metrics, modes, tasks and agents that plugins provide."""

    def __init__(self, manager: pluggy.PluginManager) -> None:
        self._manager = manager
        self.input_cache: InputCache | None = None  # set to share loaded inputs between registries
        # Import by name: an in-process pytester run leaves the package's attribute stale.
        self.register(importlib.import_module(_BUILTIN), _BUILTIN)
        self._check_hooks()

    def register(self, plugin: object, name: str | None = None) -> None:
        if self._manager.is_registered(plugin):
            return
        try:
            self._manager.register(plugin, name)
        except pluggy.PluginValidationError as error:
            raise ExtensionError(str(error).replace("'nlsense:", "'")) from None
        self._check_hooks()

    def _check_hooks(self) -> None:
        """Reject hook mistakes that pluggy ignores, or reports late with a traceback."""
        for name, caller in vars(self._manager.hook).items():
            for impl in caller.get_hookimpls() if name.startswith(_PREFIX) else ():
                if not caller.has_spec() and not impl.optionalhook:
                    known = [key for key in vars(hookspecs) if key.startswith(_PREFIX)]
                    hint = did_you_mean(name, known, "hooks")
                    raise ExtensionError(
                        f"{_plugin_names([impl])} has {name}, which is not a hook. {hint}"
                    )
                if inspect.iscoroutinefunction(impl.function):
                    raise ExtensionError(
                        f"{name} of {_plugin_names([impl])} is `async def`, but hooks are "
                        "not awaited. Make it a plain function."
                    )

    def add_hooks_of(self, module: object, name: str) -> None:
        """Register a module's nlsense hooks, without its other pytest hooks."""
        hooks = {key: getattr(module, key) for key in dir(module) if key.startswith(_PREFIX)}
        hooks = {key: value for key, value in hooks.items() if callable(value)}
        plugin = ModuleType(name)
        vars(plugin).update(hooks)
        self.register(plugin, f"nlsense:{name}")

    def add_conftests(self, packs: Iterable[Pack]) -> None:
        for pack in packs:
            path = pack.root / "conftest.py"
            names = (str(path), f"nlsense:{path}")
            is_known = pack == builtin_pack() or any(map(self._manager.has_plugin, names))
            if not is_known and path.is_file():
                with extension_errors(shown_path(path)):
                    self.add_hooks_of(_import_file(path), str(path))

    def call(self, hook: str, **arguments: Any) -> list[Any]:
        """Call a hook, named without its prefix, and return each plugin's result."""
        caller = getattr(self._manager.hook, _PREFIX + hook)
        try:
            results = caller(**arguments)
            return [list(each) if isinstance(each, Iterator) else each for each in results]
        except NlsenseError:
            raise
        except (Exception, SystemExit) as error:
            ran = {frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)}
            all_impls = caller.get_hookimpls()
            impls = [i for i in all_impls if getattr(i.function, "__code__", None) in ran]
            raise extension_error(
                f"{_PREFIX}{hook} of {_plugin_names(impls or all_impls)}", error
            ) from error

    def _collect(self, hook: str, problem: Callable[[Any], str], **arguments: Any) -> list[Any]:
        """Return the flattened results of a hook. `problem` describes an invalid value."""
        found = [value for result in self.call(hook, **arguments) for value in _as_list(result)]
        for invalid in filter(None, map(problem, found)):
            # pluggy does not say which plugin returned what, so call each one again.
            all_impls = getattr(self._manager.hook, _PREFIX + hook).get_hookimpls()
            impls = [i for i in all_impls if invalid in map(problem, _call_one(i, arguments))]
            raise ExtensionError(
                f"{_PREFIX}{hook} of {_plugin_names(impls or all_impls)} returned {invalid}"
            )
        return found

    def named(self, hook: str, kind: type[T]) -> dict[str, T]:
        """Collect a hook's objects by name. Extensions come first, and override built-ins."""

        def is_builtin(value: object) -> bool:
            return type(value) is not kind and type(value).__module__.startswith("pytest_nlsense.")

        found: dict[str, T] = {}
        values = self._collect(hook, functools.partial(_named_problem, kind))
        for value in sorted(values, key=is_builtin):
            if value.name not in found:
                found[value.name] = value
            elif not is_builtin(value):
                raise ExtensionError(
                    f"{name_of(found[value.name])} and {name_of(value)}, from {_PREFIX}{hook}, "
                    "have the same name. Rename one."
                )
        return found

    @cached_property
    def sources(self) -> "Sources":
        from pytest_nlsense.data.loading import Sources

        return Sources(self.named("sources", Source), self.input_cache)

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        return self.named("metrics", Metric)

    @cached_property
    def modes(self) -> dict[str, Mode]:
        return self.named("modes", Mode)

    def metric(self, name: str) -> Metric:
        return _lookup(name, self.metrics, "metric")

    def mode(self, name: str) -> Mode:
        return _lookup(name, self.modes, "mode")

    def detect_mode(self, source: str) -> str:
        """Return the first matching mode. Default to `listener`, whose driver explains why."""
        return first_match(source, self.modes) or "listener"

    def submissions(self, config: object) -> list[Submission]:
        return self._collect("candidates", self._submission_problem, config=config)

    def _submission_problem(self, agent: Any) -> str:
        if not isinstance(agent, Submission):
            return _wrong_type(Submission, agent)
        whose = f"a Submission for {agent.task!r} by {agent.candidate!r}"
        if not all(isinstance(name, str) and name for name in (agent.task, agent.candidate)):
            return f"{whose}. Its `task` and `candidate` must be names."
        given = [each for each in (agent.path, agent.code) if each is not None]
        if len(given) != 1 or not isinstance(agent.code, str | None):
            return f"{whose}. It needs either `path`, or `code` as text."
        if agent.path is not None and not os.path.isfile(str(agent.path)):
            return f"{whose}, whose `path` {agent.path} is not a file."
        if agent.mode is not None and str(agent.mode) not in self.modes:
            hint = did_you_mean(str(agent.mode), self.modes, "modes")
            return f"{whose}, but there is no mode {agent.mode!r}. {hint}"
        if agent.sample is not None and (type(agent.sample) is not int or agent.sample < 0):
            return f"{whose}, whose `sample` {agent.sample!r} is not a whole number from 0."
        return ""

    def catalog(self, packs: Sequence[Pack]) -> Catalog:
        """Build a catalog of these packs' tasks and those that hooks add."""
        added = self._collect("tasks", _task_problem)
        folders = [each for each in added if not isinstance(each, CodeTask)]
        more = choose_packs(folders, ()) if folders else []
        built = [each for each in added if isinstance(each, CodeTask)]
        return Catalog([*packs, *more], built)


def _as_list(result: Any) -> list[Any]:
    is_many = isinstance(result, Iterable) and not isinstance(result, str | bytes | Mapping)
    return list(result) if is_many else [result]


def _call_one(impl: pluggy.HookImpl, arguments: dict[str, Any]) -> list[Any]:
    if impl.wrapper or impl.hookwrapper:
        return []
    with extension_errors(_plugin_names([impl])):
        result = impl.function(*(arguments[name] for name in impl.argnames))
        return [] if result is None else _as_list(result)


def _wrong_type(kind: type, value: object) -> str:
    if isinstance(value, type) and issubclass(value, kind):
        return f"the class {value.__name__}. Return an instance: {value.__name__}()."
    is_data = isinstance(value, str | bytes | int | float | list | tuple | dict | None)
    shown = f"{value!r:.100}" if is_data else f"a {type(value).__qualname__}"
    return f"{shown}. It must return a list of pytest_nlsense.{kind.__name__} objects."


def _named_problem(kind: type, value: Any) -> str:
    if not isinstance(value, kind):
        return _wrong_type(kind, value)
    name = getattr(value, "name", None)
    if not isinstance(name, str) or not name:
        return f"a {type(value).__qualname__}, which needs a `name`."
    if isinstance(value, Mode) and (problem := driver_problem(value)):
        return f"the mode {name_of(value)}, which {problem}"
    if isinstance(value, Source) and not isinstance(value.suffixes, tuple | list | set):
        return f"the source {name_of(value)}, whose `suffixes` must be a tuple, such as ('.db',)."
    return ""


def _task_problem(task: Any) -> str:
    if isinstance(task, str | os.PathLike):
        is_pack = task == "builtin" or Path(task, "tasks").is_dir()
        return "" if is_pack else f"{os.fspath(task)!r}, which is not a folder that holds tasks/."
    if not isinstance(task, CodeTask):
        return _wrong_type(CodeTask, task)
    is_named = isinstance(task.name, str) and task.name and isinstance(task.domain, str)
    if not is_named or not isinstance(task.declaration, Mapping):
        return (
            f"an invalid CodeTask, {task.name!r:.100}. It takes a name, then a dict of task keys."
        )
    return ""


def load_registry(packs: Sequence[Pack] = ()) -> Registry:
    """Load the hooks of installed plugins and of each pack's `conftest.py`, outside pytest."""
    manager = _StandaloneManager("pytest")
    manager.add_hookspecs(hookspecs)
    registry = Registry(manager)
    for name, plugin in installed_plugins():
        registry.add_hooks_of(plugin, name)
    registry.add_conftests(packs)
    return registry


@functools.cache
def installed_plugins() -> list[tuple[str, object]]:
    import importlib.metadata

    plugins = []
    for entry in importlib.metadata.entry_points(group="pytest11"):
        if entry.module.partition(".")[0] != "pytest_nlsense" and _may_extend(entry):
            with extension_errors(f"The plugin {entry.name!r} ({entry.value})"):
                plugins.append((entry.value, entry.load()))
    return plugins


def _may_extend(entry: Any) -> bool:
    """Rule out plugins that never mention nlsense: importing every plugin takes a second."""
    if entry.dist is None or "nlsense" in "".join(entry.dist.requires or ()):
        return True
    stem = entry.module.replace(".", "/")
    for path in map(entry.dist.locate_file, (f"{stem}.py", f"{stem}/__init__.py")):
        if path.is_file():
            return b"nlsense" in path.read_bytes()
    return True


class _StandaloneManager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        """Accept hooks without a decorator, as pytest does."""
        marked = super().parse_hookimpl_opts(plugin, name)
        return {} if marked is None and name.startswith(_PREFIX) else marked


def _lookup(name: str, choices: dict[str, T], noun: str) -> T:
    if name not in choices:
        hint = did_you_mean(str(name), choices, f"{noun}s")
        raise NlsenseError(f"There is no {noun} {name!r}. {hint}")
    return choices[name]


def _plugin_names(impls: Iterable[pluggy.HookImpl]) -> str:
    names = (i.plugin_name.removeprefix("nlsense:") for i in impls if i.plugin_name != _BUILTIN)
    return " or ".join(map(shown_path, names)) or "a plugin"


def _import_file(path: Path) -> object:
    spec = importlib.util.spec_from_file_location(f"conftest@{zlib.crc32(bytes(path))}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(path.parent))  # as pytest does, so it can import its neighbors
    try:
        spec.loader.exec_module(module)
    finally:
        sys.path.remove(str(path.parent))
    return module
