"""Keep loaded inputs in memory, so that each case does not read its files again."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cachetools import LRUCache
from msgspec import Struct

if TYPE_CHECKING:
    from pytest_nlsense.data.items import InputItems

MAX_CACHE_BYTES = 512 * 2**20


class CachedInput(Struct, frozen=True):
    result: "InputItems | str"  # the items, or an error message
    size: int  # in bytes, roughly
    referents: object  # the objects whose ids are in the key, so that the ids are not reused


class InputCache:
    """An LRU cache that also keeps the latest task's inputs, however large they are."""

    def __init__(self, max_bytes: int = MAX_CACHE_BYTES) -> None:
        self._entries: LRUCache[Hashable, CachedInput]
        self._entries = LRUCache(max_bytes, getsizeof=lambda entry: entry.size)
        self._latest: dict[Hashable, CachedInput] = {}
        self._used: dict[Hashable, CachedInput] = {}
        self._lock = threading.RLock()

    @contextmanager
    def for_task(self) -> Iterator[None]:
        """Lock the cache while one task loads, and pin the entries that it stores."""
        with self._lock:
            try:
                yield
            finally:
                self._latest, self._used = self._used, {}

    def get(self, key: Hashable) -> CachedInput | None:
        return self._used.get(key) or self._latest.get(key) or self._entries.get(key)

    def store(self, key: Hashable, entry: CachedInput) -> None:
        self._used[key] = entry
        if entry.size <= self._entries.maxsize:
            self._entries[key] = entry
