"""Extract an agent's code from a model's reply. The code is parsed here, but never run."""

import ast
import builtins
import re
import textwrap
from collections.abc import Callable, Iterator

from pytest_nlsense.agents.source import as_text, syntax_tree
from pytest_nlsense.generate.syntax import DEFINITIONS, bound_names, parsing, used_names
from pytest_nlsense.runtime.reasoning import without_reasoning

NO_CODE = 'raise RuntimeError("The reply contained no Python code. See the _log folder.")\n'

_OPENING_FENCE = re.compile(r"(?:[^`]*?[\s:.])?(`{3,}|~{3,})[ \t]*([\w+#-]*)[^`]*")
_PYTHON_TAGS = ("", "python", "python3", "py", "py3")
_ENTRY_POINT = re.compile(
    r"(?m)^(?:class \w+\([^)]*Agent\b|(?:async )?def (?:process_data|agent)\b)"
)
_IMPORTED_ENTRY_POINT = re.compile(r"(?m)^from [\w.]+ import .*\bprocess_data\b")  # a usage example
_CODE_START = re.compile(
    r"(?m)^[ \t]*(?:import [\w.]+(?: as \w+)?(?:,.*| *#.*| *)$|from [\w.]+ import "
    r"|(?:async )?def \w+\(|class \w+[(:]|@\w[\w.]*(?:\(| *$)|[A-Za-z_]\w*(?:: [\w\[\], ]+)? = )"
)
_MAX_ATTEMPTS = 20  # a reply that is stuck in a loop may have thousands of fences


def extract_code(reply: str, matches_mode: Callable[[str], bool]) -> str | None:
    """Return the agent's code in a reply, or None if the reply has no code.

    `matches_mode` tells whether some code is an agent of the requested mode.
    """
    text = as_text(reply).replace("\r\n", "\n")
    with parsing():
        answer = without_reasoning(text)
        # A mark in a comment is not reasoning, but `[THINK]` and a draft also parse as Python.
        if answer and syntax_tree(text) and _CODE_START.search(text):
            return _normalize(text)
        text = answer
        blocks = [block for block in _fenced_blocks(text) if _is_code(block)]
        if not any(map(_ENTRY_POINT.search, blocks)):
            blocks += _unfenced_blocks(text)
        blocks = list(dict.fromkeys(reversed(blocks)))[:_MAX_ATTEMPTS]  # last block first
        completed = {block: _add_dependencies(block, blocks) for block in blocks}
        best = max(
            blocks, key=lambda block: _rank(block, completed[block], matches_mode), default=None
        )
        return best and completed[best]


def _is_code(block: str) -> bool:
    """Check a fenced block for code. Inside a fence, `x=1` with no spaces counts too."""
    return bool(_CODE_START.search(block) or re.search(r"(?m)^[A-Za-z_][\w, ]*=[^=]", block))


def _rank(code: str, completed: str, matches_mode: Callable[[str], bool]) -> tuple[int, ...]:
    """Return a block's sort key. The later block wins a tie, since models fix their drafts."""
    tree = syntax_tree(code)
    has_entry = bool(_ENTRY_POINT.search(code)) or (
        matches_mode(code) and not _IMPORTED_ENTRY_POINT.search(code)
    )
    is_agent = has_entry and matches_mode(completed)
    is_outline = tree is not None and any(
        isinstance(node, ast.Expr) and getattr(node.value, "value", None) is ...
        for node in ast.walk(tree)
    )
    return has_entry, tree is not None, is_agent, not is_outline, 0 if has_entry else len(code)


def _fenced_blocks(text: str) -> Iterator[str]:
    lines, index = text.split("\n"), 0
    while index < len(lines):
        opener = _OPENING_FENCE.fullmatch(lines[index]) if len(lines[index]) < 2000 else None
        index += 1
        if opener is None:
            continue
        is_python = opener[2].lower() in _PYTHON_TAGS
        end, code = _read_block(lines, index, opener[1], is_python)
        index = end + 1
        if is_python or _ENTRY_POINT.search(code):
            yield code


def _read_block(lines: list[str], start: int, fence: str, is_python: bool) -> tuple[int, str]:
    """Return a block's last line number and its text. A fence in a string does not end it."""
    attempts: list[tuple[int, str]] = []
    for end in range(start, len(lines)):
        if (line := lines[end].rstrip()).endswith(fence):
            code = _normalize("\n".join([*lines[start:end], line.rstrip(fence[0])]))
            if not is_python or syntax_tree(code):
                return end, code
            attempts.append((end, code))
            if len(attempts) == _MAX_ATTEMPTS:
                break
    return attempts[0] if attempts else (len(lines), _strip_trailing_text("\n".join(lines[start:])))


def _unfenced_blocks(text: str) -> list[str]:
    start = _CODE_START.search(text)
    if start is None:
        return []
    code = _strip_trailing_text(text[start.start() :].partition("\n```")[0])
    looks_like_code = _ENTRY_POINT.search(code) or re.search(
        r"(?m)^(?:import|from|def|class) ", code
    )
    return [code] if looks_like_code else []


def _strip_trailing_text(text: str) -> str:
    """Remove the prose or the truncated statement that follows the code.

    Only whole top-level statements are removed, and never the agent itself: a truncated agent must
    not be trimmed into one that runs.
    """
    code = _normalize(text)
    if syntax_tree(code):
        return code
    starts = [found.start() for found in re.finditer(r"(?m)^\S", code)]
    for end in reversed(starts[1:][-10 * _MAX_ATTEMPTS :]):
        if _ENTRY_POINT.search(code, 0, end) and syntax_tree(code[:end]):
            return _normalize(code[:end])
    return code


def _add_dependencies(code: str, blocks: list[str]) -> str:
    """Prepend the imports and definitions that `code` needs from the reply's other blocks."""
    tree = syntax_tree(code)
    if tree is None:
        return code
    known, wanted = bound_names(tree) | set(dir(builtins)), used_names(tree)
    statements = [
        (block, statement)
        for block in blocks
        if block != code and (other := syntax_tree(block))
        for statement in reversed(other.body)
    ]
    taken: set[int] = set()
    while needed := [
        index for index, (_, node) in enumerate(statements) if _defined_names(node) & wanted - known
    ]:
        statement = statements[needed[0]][1]
        taken.add(needed[0])
        known |= _defined_names(statement)
        wanted |= used_names(statement) - bound_names(statement)
    parts = [_statement_source(*statements[index]) for index in sorted(taken, reverse=True)]
    return "\n".join([*parts, code])


def _defined_names(statement: ast.stmt) -> set[str]:
    if isinstance(statement, DEFINITIONS):
        return {statement.name}
    is_binding = isinstance(statement, ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign)
    return bound_names(statement) if is_binding else set()


def _statement_source(block: str, statement: ast.stmt) -> str:
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())])
    return "\n".join(block.split("\n")[first - 1 : statement.end_lineno]) + "\n"


def _normalize(code: str) -> str:
    return textwrap.dedent(code).strip("\n").rstrip() + "\n"
