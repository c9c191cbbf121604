"""The inputs of a run, taken one at a time and decoded a chunk at a time."""

import itertools
from collections.abc import Callable, Iterator
from math import inf
from typing import IO, Any

import msgspec

from pytest_nlsense.runtime import wire
from pytest_nlsense.runtime.scheduler.core import Scheduler

Input = tuple[int, str, float, Any]  # its index, stream, time and item
NO_INPUT: Input = (-1, "", inf, None)

decode_chunk = msgspec.json.Decoder(wire.Chunk).decode


class Feed:
    """A cursor over the inputs. To take one, read `next` and replace it with `fetch()`."""

    is_live = False
    is_cut_short = False  # inputs that the agent has not taken yet are to be dropped
    on_cut_short: Callable[[], None] | None = None
    has_ended = True  # `end` is known, and no input is still to be received
    backlog: int | None = None  # how many items to keep of a stream that nothing reads

    def __init__(self, header: wire.FeedHeader, fetch: Callable[[], Input]) -> None:
        self.header = header
        self.end = header.end
        self.fetch = fetch
        self.next = fetch()

    @property
    def is_exhausted(self) -> bool:
        return self.next is NO_INPUT and self.has_ended

    def call_at_next(self, scheduler: Scheduler, callback: Callable[[], object]) -> None:
        """Call `callback` when the next input is due or, if there is none, at the end."""
        scheduler.call_when_idle(min(self.next[2], self.end), callback)

    def call_at_end(self, scheduler: Scheduler, callback: Callable[[], object]) -> None:
        scheduler.call_when_idle(self.end, callback)

    def discard(self) -> None:
        self.next, self.fetch = NO_INPUT, lambda: NO_INPUT


def replayed_feed(header: wire.FeedHeader, file: IO[bytes]) -> Feed:
    """Return a feed of the chunks in the rest of `file`."""
    inputs = read_inputs(header, file)
    return Feed(header, itertools.chain(inputs, itertools.repeat(NO_INPUT)).__next__)


def read_inputs(header: wire.FeedHeader, file: IO[bytes]) -> Iterator[Input]:
    """Iterate over the inputs that follow the header, and close `file` after the last."""
    return itertools.chain.from_iterable(_read_chunks(file, header.length))


def inputs_of(chunk: wire.Chunk) -> Iterator[Input]:
    names = map(chunk.names.__getitem__, chunk.streams)
    return zip(itertools.count(chunk.first), names, chunk.times, chunk.items)


def _read_chunks(file: IO[bytes], length: int) -> Iterator[Iterator[Input]]:
    while length:
        chunk = decode_chunk(file.readline())
        length -= len(chunk.items)
        if not length:
            file.close()
        yield inputs_of(chunk)
    file.close()
