"""Monkeypatches that can be undone, for agents that run in pytest's own process."""

from collections.abc import Callable, MutableMapping
from typing import Any


class Patches:
    def __init__(self) -> None:
        self._undo: list[Callable[[], object]] = []

    def attribute(self, owner: object, name: str, value: object) -> None:
        before, is_inherited = getattr(owner, name), name not in vars(owner)
        setattr(owner, name, value)
        self._undo.append(
            lambda: delattr(owner, name) if is_inherited else setattr(owner, name, before)
        )

    def entry(self, mapping: MutableMapping[str, Any], key: str, value: object) -> None:
        if key in mapping:
            before = mapping[key]
            self._undo.append(lambda: mapping.__setitem__(key, before))
        else:
            self._undo.append(lambda: mapping.pop(key, None))
        mapping[key] = value

    def member(self, members: list[Any], value: object, *, first: bool) -> None:
        members.insert(0 if first else len(members), value)
        self._undo.append(lambda: members.remove(value) if value in members else None)

    def on_undo(self, action: Callable[[], object]) -> None:
        self._undo.append(action)

    def undo(self) -> None:
        while self._undo:
            self._undo.pop()()
