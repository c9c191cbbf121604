"""Leave out the example that a model wrote below its agent, which would run when the file loads."""

import ast
import re
import symtable
from collections.abc import Callable, Sequence
from itertools import dropwhile

from pytest_nlsense.agents.source import syntax_tree
from pytest_nlsense.generate.syntax import DEFINITIONS, bound_names, parsing, used_names

_ENTRY_FUNCTIONS = ("process_data", "agent")


def split_example(code: str) -> tuple[str, str]:
    """Return the code without its example, and the example's lines, which may be empty.

    An example is the statements after the entry point that call it, directly or through another
    function, and those that share a variable with them which the agent itself does not need.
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
    entries = _entry_points(body)
    uses: dict[str, set[str]] = {n.name: set() for n in body if isinstance(n, DEFINITIONS)}
    for child in table.get_children():
        uses.get(child.get_name(), set()).update(_globals_of(child))
    runners = set(entries)
    while more := {name for name in uses if uses[name] & runners} - runners:
        runners |= more
    rest = dropwhile(lambda node: getattr(node, "name", None) not in entries, body)
    tail = [node for node in rest if not _is_declaration(node)]
    calls = [node for node in tail if _calls(node, runners) and not bound_names(node) & entries]
    if not calls:
        return []
    others = [node for node in body if node not in calls and not _is_declaration(node)]
    roots = uses.keys() - (runners - entries)
    roots |= _union(_header_names, [node for node in body if isinstance(node, DEFINITIONS)])
    roots |= _union(used_names, [node for node in others if node not in tail])
    needed = _needed_names(roots, uses, others, entries)
    # The agent may refer to an instance of itself that is built nowhere else.
    instances = needed - _union(bound_names, others)
    example = [node for node in calls if not bound_names(node) & instances]
    unneeded = _union(bound_names, tail) - needed
    while True:
        shared = _union(used_names, example) & unneeded
        related = [node for node in tail if node not in example and used_names(node) & shared]
        if not related:
            return example
        example += related


def _needed_names(
    roots: set[str], uses: dict[str, set[str]], statements: list[ast.stmt], entries: set[str]
) -> set[str]:
    """Extend `roots` by what their definitions use, and what statements that change them use."""
    variables = entries | _union(bound_names, statements)
    needed: set[str] = set()
    while not roots <= needed:
        needed |= roots
        setters = [node for node in statements if _changed_names(node) & needed & variables]
        roots = _union(used_names, setters).union(*(uses.get(name, ()) for name in needed))
    return needed


def _union(names_of: Callable[[ast.AST], set[str]], nodes: Sequence[ast.AST]) -> set[str]:
    return set().union(*map(names_of, nodes))


def _entry_points(body: list[ast.stmt]) -> set[str]:
    entries: set[str] = set()
    for node in body:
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


def _header_names(node: ast.AST) -> set[str]:
    """Return the names in a definition's decorators, bases, defaults and annotations."""
    parts = [part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.stmt)]
    return _union(used_names, parts)


def _is_declaration(node: ast.stmt) -> bool:
    """Return whether a statement only defines or imports, or is skipped when the file loads."""
    is_guard = isinstance(node, ast.If) and "__name__" in used_names(node.test)
    return is_guard or isinstance(node, (*DEFINITIONS, ast.Import, ast.ImportFrom))


def _calls(node: ast.AST, names: set[str]) -> bool:
    """Return whether `node` calls one of `names`, or passes it to a call, as to a Thread."""
    if isinstance(node, DEFINITIONS):
        return False
    if isinstance(node, ast.Call) and getattr(node.func, "id", None) != "setattr":
        parts = [node.func, *node.args, *(keyword.value for keyword in node.keywords)]
        if any(isinstance(part, ast.Name) and part.id in names for part in parts):
            return True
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
