"""Limit the work of scoring a stream. Work is counted, not timed, so all machines agree."""

from pytest_nlsense.errors import TooLargeToScore

MAX_PAIRS = 10**9
MAX_UNORDERED_PAIRS = 25 * 10**6
# A step is one character against up to 64 others, which is how RapidFuzz compares text.
MAX_STEPS = 2 * 10**10
# RapidFuzz takes up to 64 bytes of memory for each character of a text.
MAX_TEXT = 10**6


class WorkBudget:
    """The work that scoring one stream may still do. Exceeding it raises TooLargeToScore."""

    def __init__(self, stream: str, steps: float = MAX_STEPS) -> None:
        self._stream = stream
        self._steps = steps

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise self.error(
                f"comparing its values would take over {MAX_STEPS:,} steps",
                "Emit fewer items or shorter text",
            )

    def check_pairs(self, expected: int, actual: int, limit: int) -> None:
        if expected * actual > limit:
            raise self.error(
                f"{expected:,} expected and {actual:,} actual items are left to align, "
                f"which is over the limit of {limit:,} pairs",
                "Emit fewer wrong items, or give the task a smaller `sample`",
            )

    def check_text(self, text: str) -> None:
        if len(text) > MAX_TEXT:
            raise self.error(
                f"a text of {len(text):,} characters is over the limit of {MAX_TEXT:,}",
                "Emit shorter text",
            )

    def error(self, cause: str, fix: str) -> TooLargeToScore:
        return TooLargeToScore(
            f"Output {self._stream!r} is too large to score exactly: {cause}. {fix}."
        )
