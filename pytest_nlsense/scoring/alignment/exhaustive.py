"""Find the best matching by comparing every pair of items, with NumPy and SciPy."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from pytest_nlsense.scoring.alignment.matching import Matching

Floats = NDArray[np.float64]
# Returns the similarity matrix's rows from `start` to `stop`: one row for each expected item.
RowSource = Callable[[int, int], Floats]

BLOCK_CELLS = 2**17  # small enough to stay in the processor's cache
BLOCK_ROWS = 32  # the usual minimum, because RapidFuzz compares several texts at once
MAX_BLOCK_CELLS = 2**19  # overrides BLOCK_ROWS for very wide rows, to bound memory
TRACED_CELLS = 2 * 10**8  # backtracking stores two bits a cell; beyond this, it recomputes


def best_ordered(rows: RowSource, n: int, m: int) -> Matching:
    """Find the best matching that preserves order, by dynamic programming."""
    height = max(1, TRACED_CELLS // m)
    # Bit j of moves[0][i] says that row i gains nothing by column j; of moves[1][i], the reverse.
    moves = np.empty((2, min(height, n), (m + 7) // 8), np.uint8)
    starts = range(0, n, height)
    totals = [np.zeros(m + 1)]
    for start in starts:
        totals.append(_sweep(rows, start, min(start + height, n), totals[-1], moves))

    pairs = []
    i, j = n - 1, m - 1
    skip_row, skip_column = moves[0].data, moves[1].data
    for start in reversed(starts):
        if start != starts[-1] and j >= 0:
            _sweep(rows, start, start + height, totals[start // height], moves)
        while i >= start and j >= 0:
            byte, bit = (i - start, j >> 3), 128 >> (j & 7)
            if skip_row[byte] & bit:
                i -= 1
            elif skip_column[byte] & bit:
                j -= 1
            else:
                pairs.append((i, j, 1))
                i, j = i - 1, j - 1
    return Matching(float(totals[-1][-1]), tuple(reversed(pairs)))


def _sweep(
    rows: RowSource, start: int, stop: int, above: Floats, moves: NDArray[np.uint8]
) -> Floats:
    """Advance the row of best totals from `start` to `stop`, recording the moves."""
    for low, high in _blocks(start, stop, len(above)):
        best = np.zeros((high - low + 1, len(above)))
        best[0] = above
        before, after = best[:, :-1], best[:, 1:]
        # Floats that are not negative sort as their bits do, and integers have no NaN to check.
        bits = after.view(np.int64)
        for k, similarities in enumerate(rows(low, high)):
            row = bits[k + 1]
            np.add(before[k], similarities, out=after[k + 1])
            np.maximum(row, bits[k], out=row)
            np.maximum.accumulate(row, out=row)
        moves[0, low - start : high - start] = np.packbits(after[1:] == after[:-1], axis=1)
        moves[1, low - start : high - start] = np.packbits(after[1:] == before[1:], axis=1)
        above = best[-1]
    return above.copy()


def best_unordered(rows: RowSource, n: int, m: int) -> Matching:
    """Find the best matching in any order, by solving the assignment problem."""
    from scipy.optimize import linear_sum_assignment

    # The solver copies a matrix that is tall or is to be maximized, so it gets neither.
    costs = np.empty((n, m), order="F" if n > m else "C")
    for low, high in _blocks(0, n, m):
        costs[low:high] = -rows(low, high)
    left, right = linear_sum_assignment(costs.T)[::-1] if n > m else linear_sum_assignment(costs)
    gains = -costs[left, right]
    pairs = zip(left[gains > 0].tolist(), right[gains > 0].tolist(), strict=True)
    return Matching(abs(float(gains.sum())), tuple(sorted((i, j, 1) for i, j in pairs)))


def _blocks(start: int, stop: int, width: int) -> Iterator[tuple[int, int]]:
    height = max(min(BLOCK_ROWS, MAX_BLOCK_CELLS // width), BLOCK_CELLS // width, 1)
    for low in range(start, stop, height):
        yield low, min(low + height, stop)
