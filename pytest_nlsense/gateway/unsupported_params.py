"""Detect request parameters that a model does not support, and drop or rename them."""

import re
from typing import Any

from pytest_nlsense.gateway.parse_response import ApiError

# The parameter to send instead, or None to leave it out.
_REPLACEMENTS = {
    "temperature": None,
    "max_tokens": "max_completion_tokens",
    "max_completion_tokens": None,
    "stream_options": None,
}
_UNSUPPORTED = (
    r"(?i)unsupported|(not|n't) (be )?(support|allow|permit|accept)|unknown|unrecogni[sz]ed"
    r"|unexpected|deprecated|\bonly .{1,30} (allowed|supported)"
)


def find_unsupported(error: ApiError, params: dict[str, Any]) -> str | None:
    """Return the parameter that `error` calls unsupported, if it is one that can be replaced."""
    if error.status not in (400, 422):
        return None
    text = f"{error.param} {error.code} {error.message}"
    if not re.search(_UNSUPPORTED, text):
        return None
    return next((name for name in _REPLACEMENTS if name in params and name in text), None)


def replace_unsupported(params: dict[str, Any], unsupported: frozenset[str]) -> dict[str, Any]:
    params = dict(params)
    for name, replacement in _REPLACEMENTS.items():
        if name in unsupported and name in params:
            value = params.pop(name)
            if replacement:
                params.setdefault(replacement, value)
    return params
