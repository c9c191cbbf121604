"""Detect a prompt that the endpoint truncated without saying so, as Ollama does."""

import re
from collections.abc import Iterator
from typing import Any

# Tokenizers split text into about these pieces first, and each piece is at least one token.
_PIECE = r"[^\w\s]?[^\W\d]+|\d{1,3}|[^\w\s]+"
_MAX_CHARS_PER_TOKEN = 5
_MIN_CHARS = 2000
_MIN_TOKENS = 16  # a smaller count is a placeholder, not a context window
_WINDOWS = [2**power for power in range(10, 19)]


def seems_truncated(params: dict[str, Any], prompt_tokens: int) -> bool:
    """Compare the tokens that the endpoint counted with a low estimate of the prompt's size."""
    text = " ".join(_texts(params))
    if prompt_tokens < _MIN_TOKENS or len(text) < max(_MIN_CHARS, prompt_tokens):
        return False
    estimate = len(" ".join(text.split())) // _MAX_CHARS_PER_TOKEN
    # A count that is the size of a usual context window needs less evidence.
    if any(abs(prompt_tokens - window) <= 4 for window in _WINDOWS):
        return max(estimate, len(re.findall(_PIECE, text))) > prompt_tokens
    return estimate > 1.5 * prompt_tokens


def _texts(params: dict[str, Any]) -> Iterator[str]:
    contents = [params.get("prompt"), params.get("input")]
    if isinstance(messages := params.get("messages"), list):
        contents += [message.get("content") for message in messages if isinstance(message, dict)]
    for content in contents:
        for part in content if isinstance(content, list) else [content]:
            text = part.get("text") if isinstance(part, dict) else part
            if isinstance(text, str):
                yield text
