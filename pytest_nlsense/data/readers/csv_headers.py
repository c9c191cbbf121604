"""Read rows by column name in a CSV file whose header changes on the way."""

from collections import Counter

from pytest_nlsense.data.readers.csv_layout import Row
from pytest_nlsense.data.table import normalize_name


def merge_header(merged: Row, header: Row) -> list[int]:
    """Add a later header's new names to `merged`, and return where each of its columns is."""
    positions = {key: at for at, key in enumerate(_keys(merged))}
    for key, name in zip(_keys(header), header, strict=True):
        if key not in positions:
            positions[key] = len(merged)
            merged.append(name)
    return [positions[key] for key in _keys(header)]


def reorder(row: Row, positions: list[int]) -> Row:
    """Move a row's cells to the positions that `merge_header` returned."""
    cells = [""] * (max(positions) + 1)
    for at, cell in zip(positions, row, strict=False):
        cells[at] = cell
    return cells


def _keys(header: Row) -> list[tuple[str, int]]:
    """Number each name's occurrences, since names may repeat or be blank."""
    seen: Counter[str] = Counter()
    keys = []
    for name in map(normalize_name, header):
        seen[name] += 1
        keys.append((name, seen[name]))
    return keys
