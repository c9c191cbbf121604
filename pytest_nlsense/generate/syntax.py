"""Helpers for reading generated code without running it."""

import ast
import contextlib
import threading
import warnings
from collections.abc import Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_lock = threading.Lock()


@contextlib.contextmanager
def parsing() -> Iterator[None]:
    """Hide warnings, under a lock. Warning filters and Python 3.11's parser are not thread-safe."""
    with _lock, warnings.catch_warnings(action="ignore"):
        yield


def bound_names(tree: ast.AST) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def used_names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
