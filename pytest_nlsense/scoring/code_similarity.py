"""How alike two programs' syntax trees are. For information only."""

import ast
from collections import Counter
from functools import lru_cache

from pytest_nlsense.agents.source import syntax_tree

_LONGEST_SOURCE = 500_000  # characters; a syntax tree takes hundreds of bytes for each
_DEPTHS = 3
_NOISE = (ast.expr_context, ast.alias, ast.type_ignore)
_ANNOTATIONS = ("annotation", "returns")


def code_similarity(agent_source: str, reference_source: str) -> float | None:
    """From 0 to 1, or None if either source does not parse or is too long to.

    It is the share of tree fragments that the two have in common (Dice's coefficient). A fragment
    is a node with what lies up to two levels below it. Names, comments, docstrings, annotations
    and layout play no part. Nothing is run.
    """
    if max(len(agent_source), len(reference_source)) > _LONGEST_SOURCE:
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

    # Breadth first, since a tree can be deeper than Python may recurse.
    nodes: list[ast.AST] = [tree]
    spans = []
    for node in nodes:
        start = len(nodes)
        nodes += _children(node)
        spans.append(slice(start, len(nodes)))
    level = labels = [_label(node) for node in nodes]
    fragments = Counter(labels)
    for _ in range(1, _DEPTHS):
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
                if isinstance(child, ast.AST) and not _says_nothing(child):
                    children.append(child)
    return children


def _says_nothing(node: ast.AST) -> bool:
    is_docstring = type(node) is ast.Expr and type(node.value) is ast.Constant
    return is_docstring or isinstance(node, _NOISE)
