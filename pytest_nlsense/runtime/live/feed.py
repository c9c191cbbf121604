"""A feed whose chunks arrive through a pipe while the agent runs."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from math import inf

from pytest_nlsense.runtime import wire
from pytest_nlsense.runtime.feed import NO_INPUT, Feed, Input, decode_chunk, inputs_of
from pytest_nlsense.runtime.scheduler.core import Scheduler

# The pipe is read no further ahead than this, so a slow agent slows its source down.
_READ_AHEAD_ITEMS = 1000
_READ_BYTES = 1 << 16
_BACKLOG_ITEMS = 1000


class LiveFeed(Feed):
    """`next` is `NO_INPUT` between two arrivals, and `end` is infinite until the last chunk."""

    is_live = True
    has_ended = False

    def __init__(self, header: wire.FeedHeader, fd: int, table_rows: Iterable[Input]) -> None:
        self.backlog = _BACKLOG_ITEMS + header.length
        self._fd = fd
        self._unparsed = bytearray()
        # A live index is a line number and -1 is no input, so table rows are numbered below that.
        self._received: deque[Input] = deque(
            (index - header.length - 1, name, moment, row)
            for index, name, moment, row in table_rows
        )
        self._at_next: list[Callable[[], object]] = []
        self._at_end: list[Callable[[], object]] = []
        self.known_until = header.start  # no input is still to come before this time
        super().__init__(header, self._fetch)
        self.end = inf

    @property
    def is_awaited(self) -> bool:
        return bool(self._at_next or self._at_end)

    @property
    def has_room(self) -> bool:
        is_full = len(self._received) >= _READ_AHEAD_ITEMS and not self.is_cut_short
        return not (self.has_ended or is_full)

    def fileno(self) -> int:
        return self._fd

    def call_at_next(self, scheduler: Scheduler, callback: Callable[[], object]) -> None:
        if self.next is NO_INPUT and not self.has_ended:
            self._at_next.append(callback)
        else:
            super().call_at_next(scheduler, callback)

    def call_at_end(self, scheduler: Scheduler, callback: Callable[[], object]) -> None:
        if self.has_ended:
            super().call_at_end(scheduler, callback)
        else:
            self._at_end.append(callback)

    def receive(self, scheduler: Scheduler) -> None:
        """Read what the pipe holds, and schedule the callbacks that were waiting for it."""
        data = os.read(self._fd, _READ_BYTES)
        self._unparsed += data
        if not data:
            self.has_ended, self.end = True, max(self.known_until, scheduler.now)
        elif b"\n" in data:
            *lines, self._unparsed = self._unparsed.split(b"\n")
            for line in lines:
                self._add(decode_chunk(line))
        if self.next is NO_INPUT:
            self.next = self._fetch()
        at_next, at_end, self._at_next, self._at_end = self._at_next, self._at_end, [], []
        for callback in at_next:
            self.call_at_next(scheduler, callback)
        for callback in at_end:
            self.call_at_end(scheduler, callback)

    def _add(self, chunk: wire.Chunk) -> None:
        if chunk.end is not None:
            self.has_ended, self.end = True, chunk.end
        elif not self.is_cut_short:
            self._received.extend(inputs_of(chunk))
            self.known_until = chunk.times[-1]

    def _fetch(self) -> Input:
        return self._received.popleft() if self._received and not self.is_cut_short else NO_INPUT
