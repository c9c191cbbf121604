"""`chainstream.context.Buffer`, and its older variants."""

from collections import deque
from collections.abc import Iterator
from typing import Any

_NOT_GIVEN: Any = object()  # None is a valid item


class Buffer:
    """A queue of items. With `maxlen`, appending to a full one drops the oldest."""

    def __init__(self, maxlen: int | None = None, item_type: object = None) -> None:
        self.maxlen = maxlen
        self.item_type = item_type  # only a label, as on ChainStream
        self._items: deque[Any] = deque(maxlen=maxlen)

    def append(self, item: Any = _NOT_GIVEN, *, data: Any = _NOT_GIVEN) -> None:
        """Add an item. `data` is ChainStream's name for `item`."""
        if (item is _NOT_GIVEN) == (data is _NOT_GIVEN):
            raise TypeError("append takes exactly one item")
        self._items.append(data if item is _NOT_GIVEN else item)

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


class TextBuffer(Buffer):
    def __init__(self, max_text_num: int | None = None) -> None:
        super().__init__(max_text_num, "text")

    read = Buffer.get_all


class ImageBuffer(Buffer):
    def __init__(self, max_image_num: int | None = None) -> None:
        super().__init__(max_image_num, "image")

    read = Buffer.get_all


class AudioBuffer(Buffer):
    """Despite its name, `duration` is a number of items."""

    def __init__(self, duration: int | None = None) -> None:
        super().__init__(duration, "audio")

    snapshot = Buffer.get_all
