"""Taking an agent's code from a model's reply. The code is parsed here, and never run."""

import ast
import builtins
import re
import textwrap
import threading
import warnings
from collections.abc import Callable, Iterator

from pytest_nlsense.agents.source import as_text, syntax_tree
from pytest_nlsense.runtime.llm import without_reasoning

NO_CODE = 'raise RuntimeError("The reply held no Python code. It is in the _log folder.")\n'

_OPENER = re.compile(r"(?:[^`]*?[\s:.])?(`{3,}|~{3,})[ \t]*([\w+#-]*)[^`]*")
_PYTHON = ("", "python", "python3", "py", "py3")
_ENTRY = re.compile(r"(?m)^(?:class \w+\([^)]*Agent\b|(?:async )?def process_data\b)")
_IMPORTED_ENTRY = re.compile(r"(?m)^from [\w.]+ import .*\bprocess_data\b")  # a usage example
_CODE_START = re.compile(
    r"(?m)^[ \t]*(?:import [\w.]+(?: as \w+)?(?:,.*| *#.*| *)$|from [\w.]+ import "
    r"|(?:async )?def \w+\(|class \w+[(:]|@\w[\w.]*(?:\(| *$)|[A-Za-z_]\w*(?:: [\w\[\], ]+)? = )"
)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MOST_TRIES = 20  # of where a block ends: a reply that loops may have thousands of fences
_lock = threading.Lock()  # neither warning filters nor the parser of Python 3.11 are thread-safe


def extract_code(reply: str, fits: Callable[[str], bool]) -> str | None:
    """The agent in a reply, or None if it has no code. `fits` knows the mode that was asked for."""
    text = as_text(reply).replace("\r\n", "\n")
    with _lock, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if syntax_tree(text) and _CODE_START.search(text):
            return _tidy(text)
        text = without_reasoning(text)
        blocks = [block for block in _fenced(text) if _is_code(block)]
        if not any(map(_ENTRY.search, blocks)):
            blocks += _unfenced(text)
        blocks = list(dict.fromkeys(reversed(blocks)))[:_MOST_TRIES]  # the last comes first
        whole = {block: _completed(block, blocks) for block in blocks}
        best = max(blocks, key=lambda block: _rank(block, whole[block], fits), default=None)
        return best and whole[best]


def _is_code(block: str) -> bool:
    """Inside a fence, an assignment needs no spaces to be told from prose."""
    return bool(_CODE_START.search(block) or re.search(r"(?m)^[A-Za-z_][\w, ]*=[^=]", block))


def _rank(code: str, completed: str, fits: Callable[[str], bool]) -> tuple[int, ...]:
    """Of two that rank the same, the later wins: models show a draft, and then mend it."""
    tree = syntax_tree(code)
    has_entry = bool(_ENTRY.search(code)) or (fits(code) and not _IMPORTED_ENTRY.search(code))
    is_agent = has_entry and fits(completed)
    is_outline = tree is not None and any(
        isinstance(node, ast.Expr) and getattr(node.value, "value", None) is ...
        for node in ast.walk(tree)
    )
    return has_entry, tree is not None, is_agent, not is_outline, 0 if has_entry else len(code)


def _fenced(text: str) -> Iterator[str]:
    lines, at = text.split("\n"), 0
    while at < len(lines):
        opener = _OPENER.fullmatch(lines[at]) if len(lines[at]) < 2000 else None
        at += 1
        if opener is None:
            continue
        is_python = opener[2].lower() in _PYTHON
        end, code = _block(lines, at, opener[1], is_python)
        at = end + 1
        if is_python or _ENTRY.search(code):
            yield code


def _block(lines: list[str], start: int, fence: str, is_python: bool) -> tuple[int, str]:
    """Where a block ends, and its text. A fence inside a string of the code does not end it."""
    tries: list[tuple[int, str]] = []
    for end in range(start, len(lines)):
        if (line := lines[end].rstrip()).endswith(fence):
            code = _tidy("\n".join([*lines[start:end], line.rstrip(fence[0])]))
            if not is_python or syntax_tree(code):
                return end, code
            tries.append((end, code))
            if len(tries) == _MOST_TRIES:
                break
    return tries[0] if tries else (len(lines), _less_its_tail("\n".join(lines[start:])))


def _unfenced(text: str) -> list[str]:
    start = _CODE_START.search(text)
    if start is None:
        return []
    code = _less_its_tail(text[start.start() :].partition("\n```")[0])
    looks_like_code = _ENTRY.search(code) or re.search(r"(?m)^(?:import|from|def|class) ", code)
    return [code] if looks_like_code else []


def _less_its_tail(text: str) -> str:
    """Code less what follows it: prose, or a statement that was cut short.

    Only whole top-level statements go, and never the agent: half of one must not pass as clean.
    """
    code = _tidy(text)
    if syntax_tree(code):
        return code
    starts = [found.start() for found in re.finditer(r"(?m)^\S", code)]
    for end in reversed(starts[1:][-10 * _MOST_TRIES :]):
        if _ENTRY.search(code, 0, end) and syntax_tree(code[:end]):
            return _tidy(code[:end])
    return code


def _completed(code: str, blocks: list[str]) -> str:
    """`code`, after the imports and definitions that it needs from the reply's other blocks."""
    tree = syntax_tree(code)
    if tree is None:
        return code
    known, wanted = _bound(tree) | set(dir(builtins)), _used(tree)
    offers = [
        (block, statement)
        for block in blocks
        if block != code and (other := syntax_tree(block))
        for statement in reversed(other.body)
    ]
    taken: set[int] = set()
    while needed := [at for at, (_, node) in enumerate(offers) if _defines(node) & wanted - known]:
        statement = offers[needed[0]][1]
        taken.add(needed[0])
        known |= _defines(statement)
        wanted |= _used(statement) - _bound(statement)
    parts = [_source(*offers[at]) for at in sorted(taken, reverse=True)]
    return "\n".join([*parts, code])


def _defines(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _DEFINITIONS):
        return {statement.name}
    is_binding = isinstance(statement, ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign)
    return _bound(statement) if is_binding else set()


def _bound(tree: ast.AST) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, _DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def _used(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _source(block: str, statement: ast.stmt) -> str:
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())])
    return "\n".join(block.split("\n")[first - 1 : statement.end_lineno]) + "\n"


def _tidy(code: str) -> str:
    return textwrap.dedent(code).strip("\n").rstrip() + "\n"
