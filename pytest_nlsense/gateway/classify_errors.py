"""Decide whose fault a failed request is, and suggest a fix.

The wording of an error is never read, since services give one status for many causes. A failure
that may pass is retried. One that lasts is compared with a probe, a trivial request of the same
kind: if the probe fails too, the endpoint is at fault, and otherwise only this request is affected.
"""

from pytest_nlsense.gateway.parse_response import ApiError
from pytest_nlsense.gateway.settings import ModelSettings
from pytest_nlsense.gateway.transport import NoConnection, NoResponse, TimedOut

Failure = ApiError | NoResponse

# The 4xx statuses that describe the server's state, such as a timeout, a conflict or a full queue.
_TRANSIENT = (408, 409, 423, 424, 425, 429, 498, 499)
_ADVICE = {
    401: "Check the API key.",
    402: "Check the account's credit.",
    403: "Check that the API key may use this model.",
    404: "Check the API URL and the model's name.",
    405: "Check the API URL.",
    407: "Check the proxy's credentials.",
}


def is_transient(failure: Failure) -> bool:
    """Return whether the same request may succeed later."""
    status = _status(failure)
    return not 300 <= status < 500 or status in _TRANSIENT


def is_rate_limit(failure: Failure) -> bool:
    return _status(failure) == 429


def affects_all_requests(failure: Failure) -> bool:
    """Return whether every request would fail in the same way, so that no probe is needed."""
    status = _status(failure)
    return isinstance(failure, NoConnection) or status in (401, 407) or 300 <= status < 400


def is_refusal(error: ApiError) -> bool:
    """Return whether a request is to blame for its error, given that the probe was answered.

    It is not if the server failed on it, or if the account cannot pay for it.
    """
    return not is_transient(error) and _status(error) != 402


def advice_for(failure: Failure, settings: ModelSettings) -> str:
    """Say how to fix a failure that the gateway has given up on."""
    status = _status(failure)
    or_slow_down = ", or lower the concurrency." if settings.concurrency > 1 else "."
    if isinstance(failure, NoConnection):
        return "Check the API URL, and that the server is up."
    if isinstance(failure, TimedOut):
        # A local server answers one request at a time, so the others wait in its queue.
        return f"Raise NLSENSE_MODEL_TIMEOUT{or_slow_down}"
    if isinstance(failure, NoResponse):
        return "Check the API URL, and see the server's log."
    if status == 401 and not settings.api_key:
        return "No API key was given: set OPENAI_API_KEY."
    if status in _ADVICE:
        return _ADVICE[status]
    if status == 429:
        return f"Check the account's quota and rate limits{or_slow_down}"
    if 300 <= status < 400:
        return "Give the URL that it redirects to."
    if failure.not_api:
        return "Check the API URL."
    if is_transient(failure):
        return "See the server's log."
    config = ", the generation config" if settings.generation_config else ""
    return (
        "It rejects even a trivial request. "
        f"Check the API key, the account's credit{config} and the model's name."
    )


def _status(failure: Failure) -> int:
    """Return the HTTP status, or 0 if there was no response."""
    if isinstance(failure, NoResponse):
        return 0
    # OpenAI reports spent credit with the status of a rate limit, and tells them apart by a code.
    return 402 if "insufficient_quota" in (failure.code, failure.type) else failure.status
