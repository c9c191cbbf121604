"""A long timeline's items, built on demand from the columns that the input cache holds anyway."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

from pytest_nlsense.data.items import InputItems

_MAX_BUILT = 10_000  # a dict for each item takes more memory than all of its values


def timeline_items(
    inputs: list[InputItems], streams: list[int], rows: Sequence[int]
) -> Sequence[Any]:
    """Return the item for each pair of an index into `inputs` and a row of that input."""
    items = _LazyItems(inputs, streams, rows)
    return items if len(items) > _MAX_BUILT else items[:]


class _LazyItems(Sequence[Any]):
    def __init__(self, inputs: list[InputItems], streams: list[int], rows: Sequence[int]) -> None:
        self._inputs, self._streams, self._rows = inputs, streams, rows

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> list[Any]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if not isinstance(index, slice):
            return self._inputs[self._streams[index]].items([self._rows[index]])[0]
        streams, rows = self._streams[index], self._rows[index]
        if len(numbers := set(streams)) == 1:
            return self._inputs[streams[0]].items(rows)
        own_rows: dict[int, list[int]] = {number: [] for number in numbers}
        for stream, row in zip(streams, rows, strict=True):
            own_rows[stream].append(row)
        built = {number: iter(self._inputs[number].items(own)) for number, own in own_rows.items()}
        return [next(built[stream]) for stream in streams]

    def __iter__(self) -> Iterator[Any]:
        for start in range(0, len(self), _MAX_BUILT):
            yield from self[start : start + _MAX_BUILT]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | _LazyItems) and self[:] == other[:]
