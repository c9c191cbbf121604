# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from datetime import UTC, datetime, timedelta
from threading import Timer
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


def break_at(block: list[Item]) -> datetime:
    return datetime.fromisoformat(block[-1]["at"]).replace(tzinfo=UTC) + timedelta(seconds=5)


class WorkoutBlocks(Agent):
    def __init__(self) -> None:
        super().__init__("workout_blocks")
        self.block: list[Item] = []
        self.ended_ms: int | None = None

    def start(self) -> None:
        self.blocks = create_stream(self, "blocks")
        get_stream(self, "wrist").for_each(self.collect)

    def collect(self, sample: Item) -> None:
        self.block.append(sample)
        if len(self.block) == 1:
            self.check()

    def check(self) -> None:
        """Close the block if the break has begun, or else look again when it could have."""
        left = (break_at(self.block) - datetime.now(UTC)).total_seconds()
        if left < 0:
            self.close()
        else:
            # A little longer, so that a sample after exactly 5 seconds arrives first.
            Timer(left + 0.001, self.check).start()

    def close(self) -> None:
        first, last = self.block[0], self.block[-1]
        rest = None if self.ended_ms is None else (first["ms"] - self.ended_ms) / 1000
        self.blocks.add_item(
            {
                "start": first["at"],
                "seconds": (last["ms"] - first["ms"]) / 1000,
                "rest_seconds": rest,
                "over_at": break_at(self.block),
            }
        )
        self.block, self.ended_ms = [], last["ms"]

    def stop(self) -> None:
        if self.block:
            self.close()
