"""Mutation testing for references. A mutant that passes shows logic that the data never tests."""

import ast
import copy
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense import real_time
from pytest_nlsense.case.check.task import CheckedSeed
from pytest_nlsense.case.executor import Executor
from pytest_nlsense.errors import TooLargeToScore
from pytest_nlsense.scoring.metric import Metric, TimedMetric
from pytest_nlsense.scoring.verdict import Emitted, PassRule
from pytest_nlsense.tasks.task import Output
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


def try_mutants(seeds: Sequence[CheckedSeed], metric: Metric, executor: Executor) -> MutantTally:
    """Run every mutant of a task's reference. A mutant survives if it passes on every seed."""
    first = seeds[0].prepared
    task, reference = first.task, first.reference
    # A perception task's reference only copies labels, and its threshold tolerates errors.
    if reference is None or task.suite == "perception":
        return MutantTally(0, [])
    started = real_time.perf_counter()
    executor.execute(first, reference, as_reference=True)
    # Many mutants never end, so they get only a generous multiple of the reference's own time.
    timeout = min(task.limits.timeout, max(0.5, 10 * (real_time.perf_counter() - started)))
    limits = replace(task.limits, timeout=timeout)
    rule = PassRule(metric, task.threshold, task.outputs)
    # A reference that is not on time itself, such as a batch one, would make every mutant fail.
    timed = all(rule.grade(seed.expected, seed.expected).passed for seed in seeds)

    def passes(mutant: Mutant, seed: CheckedSeed) -> bool:
        program = replace(reference, source=mutant.source)
        execution, _ = executor.execute(seed.prepared, program, as_reference=True, limits=limits)
        actual = Emitted(execution.outputs, execution.times if timed else {})
        try:
            return execution.clean and rule.grade(seed.expected, actual).passed
        except TooLargeToScore:
            return False

    mutants = list(mutants_of(reference.source))
    survivors = [
        f"{shown_path(reference.filename)}:{mutant.line}: {mutant.change}"
        for mutant in mutants
        if all(passes(mutant, seed) for seed in seeds)
    ]
    total = len(mutants)
    for output in task.outputs:
        if output.deadline is not None and isinstance(metric, TimedMetric):
            delays = [_delayed_outputs(seed, output) for seed in seeds]
            total += len(delays[0])
            survivors += [
                f"{shown_path(reference.filename)}: {output.name} {change}"
                for change in delays[0]
                if all(
                    rule.grade(seed.expected, delayed[change]).passed
                    for seed, delayed in zip(seeds, delays, strict=True)
                )
            ]
    return MutantTally(total, survivors)


def _delayed_outputs(seed: CheckedSeed, output: Output) -> dict[str, Emitted]:
    """Return the right items with one stream delayed in each of the ways that agents are late."""
    windows, timeline = seed.expected.windows[output.name], seed.prepared.timeline
    arrivals, last = [*timeline.times, timeline.end], len(timeline.times)
    times = {
        "delayed until the next input": [
            arrivals[bisect_right(arrivals, due, hi=last)] for due in windows.due
        ],
        "delayed by twice its deadline": [
            min(latest + max(latest - due, 1), timeline.end)
            for due, latest in zip(windows.due, windows.latest, strict=True)
        ],
        "held until the end of the run": [timeline.end] * len(windows.due),
    }
    return {
        change: Emitted(seed.expected.outputs, {output.name: late})
        for change, late in times.items()
    }


def mutants_of(source: str) -> Iterator[Mutant]:
    tree = ast.parse(source)
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name | ast.Attribute))
    stores = Counter(ast.unparse(node) for node in names if isinstance(node.ctx, ast.Store))
    for parent, key, node in _walk(tree):
        for changed in _mutations(node, stores):
            _set_child(parent, key, changed)
            mutated = ast.unparse(tree)
            _set_child(parent, key, node)
            context = parent if isinstance(node, ast.Constant | ast.Name) else node
            before = shorten(ast.unparse(node), 70)
            after = (
                "dropped" if isinstance(changed, ast.Pass) else shorten(ast.unparse(changed), 70)
            )
            where = f" in {shorten(ast.unparse(context), 70)}" if _is_within(context, node) else ""
            yield Mutant(getattr(node, "lineno", 0), f"{before} -> {after}{where}", mutated)


def _is_within(context: object, node: ast.AST) -> bool:
    return context is not node and isinstance(context, ast.expr | ast.Assign | ast.keyword)


def _set_child(parent: ast.AST, key: tuple[str, int | None], node: ast.AST) -> None:
    field, index = key
    if index is None:
        setattr(parent, field, node)
    else:
        getattr(parent, field)[index] = node


def _walk(parent: ast.AST) -> Iterator[tuple[ast.AST, tuple[str, int | None], ast.AST]]:
    """Yield each node with its parent and position. Skip annotations, which do not run."""
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns"):
            continue
        for index, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(node, ast.AST):
                yield parent, (field, index), node
                yield from _walk(node)


def _mutations(node: ast.AST, stores: Counter[str]) -> Iterator[ast.AST]:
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
    if _can_be_dropped(node, stores):
        yield ast.Pass()


def _can_be_dropped(node: ast.AST, stores: Counter[str]) -> bool:
    """Exclude a name's only assignment: that mutant fails with a NameError on any data."""
    if isinstance(node, ast.Assign):
        target = node.targets[0]
        first = target.elts[0] if isinstance(target, ast.Tuple) else target
        return isinstance(first, ast.Subscript) or stores[ast.unparse(first)] > 1
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Call) and "super()" not in ast.unparse(node)
    return isinstance(node, ast.AugAssign | ast.Continue | ast.Break | ast.Delete)
