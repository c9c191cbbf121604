"""Leave out the example that a model wrote below its agent, which would run when the file loads."""

import ast
import re
import symtable
from collections.abc import Sequence

from pytest_nlsense.agents.source import syntax_tree
from pytest_nlsense.generate.syntax import DEFINITIONS, bound_names, parsing, used_names

_ENTRY_FUNCTIONS = ("process_data", "agent")


def split_example(code: str) -> tuple[str, str]:
    """Return the code without its example, and the example's lines, which may be empty.

    An example is the statements after the entry point that call it, directly or through another
    function, and those that use a variable which the agent itself does not need.
    """
    with parsing():
        tree = syntax_tree(code)
        try:
            example = _example(tree.body, symtable.symtable(code, "agent", "exec")) if tree else []
        except (SyntaxError, RecursionError):
            return code, ""
        if not (tree and example):
            return code, ""
        # A statement takes the comments and blank lines above it along.
        ends = [0, *(statement.end_lineno or 0 for statement in tree.body)]
        dropped = {
            line
            for statement, start, end in zip(tree.body, ends, ends[1:], strict=False)
            if statement in example
            for line in range(min(start, statement.lineno - 1), end)
        }
        lines = list(enumerate(re.split(r"\r\n?|\n", code)))
        kept = "\n".join(line for number, line in lines if number not in dropped)
        left_out = "\n".join(line for number, line in lines if number in dropped)
        return (kept, left_out.strip()) if syntax_tree(kept) else (code, "")


def _example(body: list[ast.stmt], table: symtable.SymbolTable) -> list[ast.stmt]:
    definitions = [node for node in body if isinstance(node, DEFINITIONS)]
    entries = _entry_points(definitions)
    if not entries:
        return []
    uses: dict[str, set[str]] = {node.name: set() for node in definitions}
    for child in table.get_children():
        uses.get(child.get_name(), set()).update(_globals_of(child))
    runners = set(entries)
    while more := {name for name in uses if uses[name] & runners} - runners:
        runners |= more
    first = next(i for i, node in enumerate(body) if getattr(node, "name", None) in entries)
    tail = [node for node in body[first:] if not _is_declaration(node)]
    calls = [node for node in tail if _calls(node, runners) and not bound_names(node) & entries]
    if not calls:
        return []
    # Only a statement that binds or changes something that the agent needs can be needed itself.
    needed = entries.union(*map(_header_names, definitions))
    needed |= {
        name for node in body[:first] if node not in definitions for name in used_names(node)
    }
    variables = entries.union(*(bound_names(node) for node in body if not _is_declaration(node)))
    for name in uses.keys() - (runners - entries):
        needed |= uses[name]
    others, size = [node for node in tail if node not in calls], 0
    results = set().union(*map(bound_names, calls))
    while size != (size := len(needed)):
        needed = needed.union(*(uses.get(name, ()) for name in needed))
        for node in others:
            if (
                _changed_names(node) & needed & variables
                and not used_names(node) & results - needed
            ):
                needed |= used_names(node)
    # The agent may refer to an instance of itself that is built nowhere else.
    instances = needed & results - set().union(
        *(bound_names(node) for node in body if node not in calls and node not in definitions)
    )
    unneeded = set().union(*map(bound_names, tail)) - needed
    return [
        node
        for node in tail
        if not bound_names(node) & instances and (node in calls or used_names(node) & unneeded)
    ]


def _entry_points(definitions: Sequence[ast.stmt]) -> set[str]:
    entries: set[str] = set()
    for node in definitions:
        if isinstance(node, ast.ClassDef):
            bases = {
                getattr(base, "id", None) or getattr(base, "attr", None) for base in node.bases
            }
            if bases & {"Agent", *entries}:
                entries.add(node.name)
        elif isinstance(node, DEFINITIONS) and node.name in _ENTRY_FUNCTIONS:
            entries.add(node.name)
    return entries


def _globals_of(scope: symtable.SymbolTable) -> set[str]:
    own = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
    return own.union(*map(_globals_of, scope.get_children()))


def _header_names(node: ast.stmt) -> set[str]:
    """Return the names in a definition's decorators, bases, defaults and annotations."""
    parts = [part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.stmt)]
    return set().union(*map(used_names, parts))


def _is_declaration(node: ast.stmt) -> bool:
    """Return whether a statement only defines or imports, or is skipped when the file loads."""
    is_guard = isinstance(node, ast.If) and "__name__" in used_names(node.test)
    return is_guard or isinstance(node, (*DEFINITIONS, ast.Import, ast.ImportFrom))


def _calls(node: ast.AST, names: set[str]) -> bool:
    """Return whether `node` calls one of `names`, or passes it to a call, as to a Thread."""
    if isinstance(node, DEFINITIONS):
        return False
    if isinstance(node, ast.Call):
        return bool(used_names(node) & names)
    return any(_calls(child, names) for child in ast.iter_child_nodes(node))


def _changed_names(statement: ast.stmt) -> set[str]:
    """Return the names that a statement binds, assigns into or calls a method of."""
    names = bound_names(statement)
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            names |= used_names(node.value)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            names |= used_names(node.value.func)
    return names
