"""Compile the agent's code so that a `while` loop that only waits can be paused.

Python cannot interrupt a thread, and `while not self.done: pass` calls nothing that could be
replaced. So each `while` body starts with a counter, which samples the variables in the loop's
conditions now and then. A loop in which they change is computing, and takes no virtual time.
"""

import ast
import contextlib
import importlib.machinery
import itertools
import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import CodeType, ModuleType
from typing import Any

from pytest_nlsense.runtime.patches import Patches
from pytest_nlsense.runtime.scheduler.core import running
from pytest_nlsense.runtime.scheduler.spinning import count_work, note_computing

_PERIOD = 101  # a prime, so that nested loops are all sampled
_COUNTER, _SAMPLE, _LOCALS = "__nlsense_counter__", "__nlsense_sample__", "__nlsense_locals__"
_VALUES, _CONTAINERS = (int, float, str, bool), (list, dict, set, deque, bytearray)


def execute(source: str | bytes, filename: str, namespace: dict[str, Any]) -> None:
    """Run a module's source in `namespace`."""
    last_samples: dict[tuple[int, int], list[object]] = {}

    def sample(line: int, names: tuple[str, ...], in_function: bool, local: Any) -> None:
        values = [_value_of(name, local, namespace) for name in names]
        if in_function and sys.version_info < (3, 13) and sys.gettrace() is None:
            local.clear()  # the frame keeps this copy, which would keep deleted variables alive
        scheduler = running()
        # With no other thread, only the clock can end a wait, and reading it is counted.
        if scheduler is None or not scheduler.threads:
            return
        key = scheduler.current.ident, line
        if last_samples.get(key) == values:
            count_work(scheduler, _PERIOD, reads_clock=False)
        else:
            last_samples[key] = values
            note_computing(scheduler)

    # A C function, so that most iterations call no Python.
    counter = itertools.cycle([True] * (_PERIOD - 1) + [False]).__next__
    namespace.update({_COUNTER: counter, _SAMPLE: sample, _LOCALS: locals})
    exec(_compile(source, filename), namespace)


def count_loops_in_imports(roots: Sequence[str], patches: Patches) -> None:
    """Do the same for the agent's own modules, which are the files at or under `roots`."""
    loader = importlib.machinery.SourceFileLoader
    real_exec_module = loader.exec_module
    folders = tuple(os.path.join(root, "") for root in roots)

    def exec_module(self: importlib.machinery.SourceFileLoader, module: ModuleType) -> None:
        is_own = self.path in roots or self.path.startswith(folders)
        if is_own and "site-packages" not in self.path.split(os.sep):
            execute(self.get_data(self.path), self.path, vars(module))
        else:
            real_exec_module(self, module)

    patches.attribute(loader, "exec_module", exec_module)


def _compile(source: str | bytes, filename: str) -> CodeType:
    if isinstance(source, bytes) or "while" in source:  # otherwise, the same result sooner
        # A tree cannot be nested as deeply as source can, as with a thousand `elif`s.
        with contextlib.suppress(RecursionError):
            tree = ast.parse(source, filename)
            _instrument(tree.body, in_function=False)
            return compile(tree, filename, "exec", dont_inherit=True)
    return compile(source, filename, "exec", dont_inherit=True)


def _instrument(statements: Iterable[ast.AST], *, in_function: bool) -> None:
    for node in statements:
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        inner = is_function or (in_function and not isinstance(node, ast.ClassDef))
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            _instrument(getattr(node, block, ()), in_function=inner)
        if isinstance(node, ast.While):
            node.body.insert(0, _counter_for(node, in_function))


def _counter_for(loop: ast.While, in_function: bool) -> ast.stmt:
    """Build the statement `counter() or sample(line, names, in_function, locals())`."""
    at: Any = {name: getattr(loop.test, name) for name in loop.test._attributes}

    def call(name: str, *arguments: ast.expr) -> ast.expr:
        return ast.Call(ast.Name(name, ast.Load(), **at), list(arguments), [], **at)

    names: Any = tuple(dict.fromkeys(name for test in _tests([loop]) for name in _names(test)))
    constants = (ast.Constant(each, **at) for each in (loop.lineno, names, in_function))
    sample = call(_SAMPLE, *constants, call(_LOCALS))
    return ast.Expr(ast.BoolOp(ast.Or(), [call(_COUNTER), sample], **at), **at)


def _tests(statements: Iterable[ast.AST]) -> Iterator[ast.expr]:
    for node in statements:
        if isinstance(node, ast.While | ast.If):
            yield node.test
        for block in ("body", "orelse"):
            yield from _tests(getattr(node, block, ()))


def _names(test: ast.expr) -> Iterator[str]:
    """Yield the variables that an expression reads, such as `n` and `self.left`."""
    for node in ast.walk(test):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield f"{node.value.id}.{node.attr}"


def _value_of(name: str, local: Mapping[str, Any], module: Mapping[str, Any]) -> object:
    """Return a number or a text as it is, and a container's size. It runs no code of the agent."""
    variable, _, attribute = name.partition(".")
    value: Any = local[variable] if variable in local else module.get(variable)
    if attribute:
        try:
            value = object.__getattribute__(value, "__dict__").get(attribute)
        except AttributeError:
            return None
    kind = type(value)
    return value if issubclass(kind, _VALUES) else len(value) if kind in _CONTAINERS else None
