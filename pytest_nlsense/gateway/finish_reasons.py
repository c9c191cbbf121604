"""Interpret a reply's `finish_reason`, for which each server has words of its own."""

import re
from typing import Literal

Ending = Literal["complete", "length", "filtered", "failed", "unknown"]

# The first match wins, so that Cohere's ERROR_TOXIC is a filter and its ERROR_LIMIT a length.
_PATTERNS: dict[Ending, str] = {
    "complete": r"^(stop|eos|end_turn|complete$|tool_|function_call$)",
    "length": r"length|max_(output_)?tokens|context_window|^error_limit",
    "filtered": r"filter|safety|sensitive|prohibit|block|recitation|refus|toxic|guardrail|spii"
    r"|malformed",
    "failed": r"abort|error|fail|cancel|interrupt|time.{0,2}out|resource|overload|unavailable"
    r"|preempt|shutdown|kill|crash",
}


def ending_of(finish_reason: object) -> Ending:
    """Return how a generation ended. `failed` means that the server broke it off."""
    text = str(finish_reason).lower()
    return next((name for name, words in _PATTERNS.items() if re.search(words, text)), "unknown")
