"""Measure the similarity of two programs' syntax trees. It never affects a verdict."""

import ast
from collections import Counter
from functools import lru_cache

from pytest_nlsense.agents.source import syntax_tree

_MAX_SOURCE_LENGTH = 500_000  # characters; a syntax tree takes hundreds of bytes for each
_FRAGMENT_DEPTH = 3
_IGNORED_NODES = (ast.expr_context, ast.alias, ast.type_ignore)
_ANNOTATIONS = ("annotation", "returns")


def code_similarity(agent_source: str, reference_source: str) -> float | None:
    """Return a similarity from 0 to 1, or None if either source is invalid or too long.

    It is the share of tree fragments that the two have in common (Dice's coefficient). A fragment
    is a node with up to two levels of its descendants. Names, comments, docstrings, annotations
    and layout are ignored. Neither program is run.
    """
    if max(len(agent_source), len(reference_source)) > _MAX_SOURCE_LENGTH:
        return None
    agent, reference = _fragments(agent_source), _fragments(reference_source)
    if agent is None or reference is None:
        return None
    return 2 * (agent & reference).total() / (agent.total() + reference.total())


@lru_cache(maxsize=256)
def _fragments(source: str) -> Counter[str] | None:
    tree = syntax_tree(source.removeprefix("\ufeff"))
    if tree is None:
        return None

    # Breadth first, since a tree can be deeper than Python's recursion limit.
    nodes: list[ast.AST] = [tree]
    spans = []
    for node in nodes:
        start = len(nodes)
        nodes += _children(node)
        spans.append(slice(start, len(nodes)))
    level = labels = [_label(node) for node in nodes]
    fragments = Counter(labels)
    for _ in range(1, _FRAGMENT_DEPTH):
        level = [
            f"{label}({','.join(level[span])})" for label, span in zip(labels, spans, strict=True)
        ]
        fragments.update(level)
    return fragments


def _label(node: ast.AST) -> str:
    if not isinstance(node, ast.Constant):
        return type(node).__name__
    value = node.value
    return hex(value) if type(value) is int else ascii(value)  # a huge integer has no repr


def _children(node: ast.AST) -> list[ast.AST]:
    children = []
    for name in node._fields:
        if name not in _ANNOTATIONS:
            value = getattr(node, name, None)
            for child in value if type(value) is list else (value,):
                if isinstance(child, ast.AST) and not _is_ignored(child):
                    children.append(child)
    return children


def _is_ignored(node: ast.AST) -> bool:
    is_docstring = type(node) is ast.Expr and type(node.value) is ast.Constant
    return is_docstring or isinstance(node, _IGNORED_NODES)
