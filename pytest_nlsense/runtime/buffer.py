"""`chainstream.context.Buffer`."""

from collections import deque
from collections.abc import Iterator
from typing import Any


class Buffer:
    """A queue of items. With `maxlen`, appending to a full one drops the oldest."""

    def __init__(self, maxlen: int | None = None) -> None:
        self._items: deque[Any] = deque(maxlen=maxlen)

    def append(self, item: Any) -> None:
        self._items.append(item)

    def pop(self) -> Any:
        """Remove and return the oldest item."""
        return self._items.popleft()

    def popright(self) -> Any:
        """Remove and return the newest item."""
        return self._items.pop()

    def get(self, index: int = 0) -> Any:
        return self._items[index]

    def get_all(self) -> list[Any]:
        return list(self._items)

    def pop_all(self) -> list[Any]:
        items = self.get_all()
        self._items.clear()
        return items

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.get_all())

    def __getitem__(self, index: int | slice) -> Any:
        return self.get_all()[index] if isinstance(index, slice) else self._items[index]

    def __repr__(self) -> str:
        return f"Buffer({self.get_all()!r})"
