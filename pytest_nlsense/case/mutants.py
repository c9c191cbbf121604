"""Small mutations of a reference. One that still passes shows where the data is too tame."""

import ast
import copy
import time
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.case.executor import Harness
from pytest_nlsense.case.judge import score_with
from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.result import SLACK
from pytest_nlsense.tasks.task import Limits, Streams, Task
from pytest_nlsense.text import shorten, shown_path

_PAIRS: tuple[tuple[type[ast.AST], type[ast.AST]], ...] = (
    (ast.Gt, ast.GtE),
    (ast.Lt, ast.LtE),
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.Div),
    (ast.And, ast.Or),
)
_SWAPS = {**dict(_PAIRS), **{b: a for a, b in _PAIRS}, ast.FloorDiv: ast.Mod, ast.Mod: ast.FloorDiv}
_NAME_SWAPS = {"min": "max", "max": "min", "any": "all", "all": "any"}


class Mutant(Struct, frozen=True):
    line: int
    change: str
    source: str


class MutantTally(Struct, frozen=True):
    total: int
    survivors: list[str]


def try_mutants(task: Task, answers: dict[int, Streams], harness: Harness) -> MutantTally:
    """A mutant survives if it passes on every seed of `answers`."""
    first = harness.prepared(task, next(iter(answers)))
    if first.reference is None:
        return MutantTally(0, [])
    started = time.perf_counter()
    harness.run_reference(first)
    # Many mutants never end, so they get only a generous multiple of the reference's own time.
    timeout = min(task.limits.timeout, max(0.5, 10 * (time.perf_counter() - started)))
    limits = replace(task.limits, timeout=timeout)
    found = list(mutants_of(first.reference.source))
    survivors = [
        f"{shown_path(first.reference.filename)}:{mutant.line}: {mutant.change}"
        for mutant in found
        if all(_passes(mutant, task, *each, harness, limits) for each in answers.items())
    ]
    return MutantTally(len(found), survivors)


def _passes(
    mutant: Mutant, task: Task, seed: int, answer: Streams, harness: Harness, limits: Limits
) -> bool:
    prepared = harness.prepared(task, seed)
    assert prepared.reference
    program = replace(prepared.reference, source=mutant.source)
    execution, _ = harness.execute(prepared, program, as_reference=True, limits=limits)
    if not execution.clean:
        return False
    try:
        score = score_with(
            harness.registry.metric(task.metric), answer, execution.outputs, task.outputs
        )
    except TooLargeToScore:
        return False
    return score >= task.threshold - SLACK


def mutants_of(source: str) -> Iterator[Mutant]:
    tree = ast.parse(source)
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name | ast.Attribute))
    stores = Counter(ast.unparse(node) for node in names if isinstance(node.ctx, ast.Store))
    for holder, key, node in _places(tree):
        for changed in _changes(node, stores):
            _put(holder, key, changed)
            mutated = ast.unparse(tree)
            _put(holder, key, node)
            context = holder if isinstance(node, ast.Constant | ast.Name) else node
            before = shorten(ast.unparse(node), 70)
            after = (
                "dropped" if isinstance(changed, ast.Pass) else shorten(ast.unparse(changed), 70)
            )
            where = f" in {shorten(ast.unparse(context), 70)}" if _is_within(context, node) else ""
            yield Mutant(getattr(node, "lineno", 0), f"{before} -> {after}{where}", mutated)


def _is_within(context: object, node: ast.AST) -> bool:
    return context is not node and isinstance(context, ast.expr | ast.Assign | ast.keyword)


def _put(holder: ast.AST, key: tuple[str, int | None], node: ast.AST) -> None:
    field, index = key
    if index is None:
        setattr(holder, field, node)
    else:
        getattr(holder, field)[index] = node


def _places(holder: ast.AST) -> Iterator[tuple[ast.AST, tuple[str, int | None], ast.AST]]:
    """Each node with its place in its parent, bar annotations, which do not run."""
    for field, value in ast.iter_fields(holder):
        if field in ("annotation", "returns"):
            continue
        for index, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(node, ast.AST):
                yield holder, (field, index), node
                yield from _places(node)


def _changes(node: ast.AST, stores: Counter[str]) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                changed = copy.copy(node)
                changed.ops = list(operators)
                changed.ops[index] = _SWAPS[type(operator)]()
                yield changed
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign() if type(node.op) in _SWAPS:
            swapped = copy.copy(node)
            swapped.op = _SWAPS[type(node.op)]()
            yield swapped
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(value + 1)
        case ast.Constant(value=float(value)):
            yield ast.Constant(round(value * 1.1, 12) or 1.0)
        case ast.Name(id=name, ctx=ast.Load()) if name in _NAME_SWAPS:
            yield ast.Name(_NAME_SWAPS[name], ast.Load())
    if _may_be_forgotten(node, stores):
        yield ast.Pass()


def _may_be_forgotten(node: ast.AST, stores: Counter[str]) -> bool:
    """Not a name's only assignment: that mutant would die of a NameError, and flatter the data."""
    if isinstance(node, ast.Assign):
        target = node.targets[0]
        first = target.elts[0] if isinstance(target, ast.Tuple) else target
        return isinstance(first, ast.Subscript) or stores[ast.unparse(first)] > 1
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Call) and "super()" not in ast.unparse(node)
    return isinstance(node, ast.AugAssign | ast.Continue | ast.Break | ast.Delete)
