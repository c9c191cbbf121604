"""Send calls to the model API: find its path, run the retry loop and remember lasting faults."""

import threading
from typing import Any
from urllib.parse import urlsplit

from msgspec.structs import replace

from pytest_nlsense.gateway.classify_errors import (
    Failure,
    advice_for,
    affects_all_requests,
    is_fatal,
    is_rate_limit,
    is_refusal,
)
from pytest_nlsense.gateway.endpoint import GATEWAY_CLOSED, Call, ModelFault, Reply
from pytest_nlsense.gateway.parse_response import ApiError, parse_response
from pytest_nlsense.gateway.redact import Redactor
from pytest_nlsense.gateway.retry import MAX_TOTAL_WAIT, Retries, parse_retry_after
from pytest_nlsense.gateway.settings import ModelSettings
from pytest_nlsense.gateway.transport import NoConnection, NoResponse, TimedOut, Transport
from pytest_nlsense.gateway.unsupported_params import find_unsupported, replace_unsupported
from pytest_nlsense.text import count

_Scope = tuple[str, str]  # a model and a route: the requests that fail together
_ALL_REQUESTS: _Scope = ("", "")


class Client:
    """A thread-safe client of the model API.

    After a lasting fault, later requests in the same scope fail without being sent. A dead
    endpoint or a wrong key fails all requests.
    """

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._transport = Transport(settings)
        self._redactor = Redactor(settings)
        self._base_paths = _base_paths(urlsplit(settings.api_url or "").path)
        self._unsupported: dict[str, frozenset[str]] = {}  # parameter names, by model
        self._faults: dict[_Scope, str] = {}
        self._successes = 0
        self._reachable = False
        self._faults_changed = threading.Condition()

    def send(self, model: str, call: Call) -> Reply:
        """Return the model's answer or refusal. Raises ModelFault."""
        scope = _scope_of(model, call)
        retries = Retries(self._settings)
        while not (fault := self._known_fault(scope)):
            successes = self._successes
            outcome, retry_after = self._attempt(model, call)
            if isinstance(outcome, Reply):
                self._successes += 1
                return outcome
            if isinstance(outcome, ApiError) and is_refusal(outcome):
                return outcome.as_reply()
            if isinstance(outcome, ApiError) and is_fatal(outcome):
                raise self._record_fault(scope, outcome)
            timed_out = isinstance(outcome, TimedOut)
            wait = retries.next_wait(retry_after, timed_out=timed_out, reachable=self._reachable)
            if wait is None:
                detail = f", after {count(retries.attempts, 'attempt')}"
                if retry_after > MAX_TOTAL_WAIT:
                    detail += f"; it asks for a wait of {retry_after:,.0f} s"
                raise self._record_fault(scope, outcome, detail)
            with self._faults_changed:
                self._faults_changed.wait_for(lambda: self._known_fault(scope), wait)
            if is_rate_limit(outcome) and self._successes > successes:
                retries.reset_failures()  # other requests succeed: it is busy, not down
        raise ModelFault(fault)

    def close(self) -> None:
        with self._faults_changed:
            self._faults[_ALL_REQUESTS] = GATEWAY_CLOSED
            self._faults_changed.notify_all()
        self._transport.close()

    def _known_fault(self, scope: _Scope) -> str | None:
        return self._faults.get(scope) or self._faults.get(_ALL_REQUESTS)

    def _record_fault(self, scope: _Scope, failure: Failure, detail: str = "") -> ModelFault:
        subject = f" for {scope[0]} ({scope[1]})"
        if affects_all_requests(failure):
            scope, subject = _ALL_REQUESTS, ""
        advice = advice_for(failure, has_key=bool(self._settings.api_key))
        url = self._settings.public_url
        message = f"The endpoint {url} failed{subject}: {failure}{detail}. {advice}"
        message = self._redactor.redact_body(message.encode(errors="replace")).decode()
        with self._faults_changed:
            self._faults_changed.notify_all()
            return ModelFault(self._faults.setdefault(scope, message))

    def _attempt(self, model: str, call: Call) -> tuple[Reply | Failure, float]:
        """Send `call`, replacing unsupported parameters. Return the outcome and its Retry-After."""
        unsupported = self._unsupported.get(model, frozenset())
        while True:
            params = replace_unsupported(call.params, unsupported) | {"model": model}
            try:
                outcome, retry_after = self._post(call, params)
            except NoResponse as error:
                self._reachable |= not isinstance(error, NoConnection)
                return error, 0.0
            self._reachable = True
            if isinstance(outcome, Reply):
                if unsupported:
                    self._unsupported[model] = unsupported
                return outcome, 0.0
            if not (name := find_unsupported(outcome, params)):
                message = self._redactor.redact_error(outcome.message)
                return replace(outcome, message=message), retry_after
            unsupported |= {name}

    def _post(self, call: Call, params: dict[str, Any]) -> tuple[Reply | ApiError, float]:
        """Try each possible base path, and keep the first one that answers."""
        errors: list[tuple[ApiError, float]] = []
        for base_path in self._base_paths:
            response = self._transport.post(f"{base_path}/{call.route}", params, call.upload)
            response = replace(response, body=self._redactor.redact_body(response.body))
            outcome = parse_response(call, response)
            if isinstance(outcome, Reply):
                self._base_paths = [base_path]
                return outcome, 0.0
            error = outcome, parse_retry_after(response.headers)
            if outcome.status not in (404, 405) and not outcome.not_api:
                return error
            # An outage on one path says more than a 404 on the other.
            errors.insert(0 if outcome.status >= 500 else len(errors), error)
        return errors[0]


def _scope_of(model: str, call: Call) -> _Scope:
    # A server that fails on images may still answer text.
    if call.route == "chat/completions" and (kind := call.kind) != "text":
        return model, f"{call.route} with {kind}"
    return model, call.route


def _base_paths(path: str) -> list[str]:
    """Return the paths at which the API may be served, the most likely first."""
    path = path.rstrip("/")
    if path.endswith("/chat/completions"):
        path = path.removesuffix("/chat/completions")
        return [path] if path.endswith("/v1") else [path, f"{path}/v1"]
    if path.endswith("/v1"):
        return [path]
    return [path, f"{path}/v1"] if path else ["/v1", ""]
