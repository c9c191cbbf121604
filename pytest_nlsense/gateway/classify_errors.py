"""Classify the model API's errors as fatal, refusals or transient, and suggest a fix for each.

A fatal error fails at once. A refusal is passed to the agent. Anything else is retried.
"""

import re

from pytest_nlsense.gateway.parse_response import ApiError
from pytest_nlsense.gateway.transport import NoConnection, NoResponse, TimedOut

# Some services report these with a 400, although no agent could fix them.
_BAD_KEY = r"(?i)invalid_api_key|(invalid|incorrect) api.key|api.key (is )?(not valid|expired)"
_BAD_MODEL = (
    r"(?i)model_not_found|(invalid|unknown) model\b|not a valid model|is pinned to"
    r"|\bmodel\W+(\S+ )?(is )?(not found|(does )?not exist)"
)
_FATAL_ADVICE = {
    401: "Check the API key.",
    402: "Check the account's credit.",
    403: "Check that the API key may use this model.",
    404: "Check the API URL and the model's name.",
    405: "Check the API URL.",
    407: "Check the proxy's credentials.",
}

Failure = ApiError | NoResponse


def is_fatal(error: ApiError) -> bool:
    """Return whether neither a retry nor a change to the agent could help."""
    status = _effective_status(error)
    return status in _FATAL_ADVICE or 300 <= status < 400


def is_refusal(error: ApiError) -> bool:
    """Return whether the endpoint works, but rejects this particular request."""
    return 400 <= error.status < 500 and error.status not in (408, 429) and not is_fatal(error)


def is_rate_limit(failure: Failure) -> bool:
    return isinstance(failure, ApiError) and failure.status == 429


def affects_all_requests(failure: Failure) -> bool:
    """Return whether requests for every model and route would fail in the same way."""
    if isinstance(failure, ApiError):
        return _effective_status(failure) in (401, 407)
    return isinstance(failure, NoConnection)


def advice_for(failure: Failure, *, has_key: bool) -> str:
    """Say how to fix a failure that is fatal, or that retries did not get past."""
    if isinstance(failure, NoConnection):
        return "Check the API URL, and that the server is up."
    if isinstance(failure, TimedOut):
        # A local server answers one request at a time, so the others wait in its queue.
        return "Lower the concurrency, or raise NLSENSE_MODEL_TIMEOUT."
    if isinstance(failure, NoResponse):
        return "Check the API URL, and see the server's log."
    status = _effective_status(failure)
    if status == 401 and not has_key:
        return "No API key was given: set OPENAI_API_KEY."
    if is_fatal(failure):
        return _FATAL_ADVICE.get(status, "Give the URL that it redirects to.")
    if failure.not_api:
        return "Check the API URL."
    return "Lower the concurrency." if status == 429 else "See the server's log."


def _effective_status(error: ApiError) -> int:
    """Return the status that the error's text implies, for services that send a vaguer one."""
    text = f"{error.code} {error.type} {error.message[:300]}"
    if error.status == 429 and "insufficient_quota" in text:
        return 402
    if error.status == 400 and re.search(_BAD_KEY, text):
        return 401
    if error.status == 400 and (error.not_api or re.search(_BAD_MODEL, text)):
        return 404
    return error.status
