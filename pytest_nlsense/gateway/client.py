"""Send calls to the model API: find its path, retry, probe, and remember lasting faults."""

import itertools
import threading
from typing import Any
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.gateway.classify_errors import (
    Failure,
    advice_for,
    affects_all_requests,
    is_rate_limit,
    is_refusal,
    is_transient,
)
from pytest_nlsense.gateway.endpoint import GATEWAY_CLOSED, Call, ModelFault, Reply
from pytest_nlsense.gateway.generation_config import apply_config
from pytest_nlsense.gateway.parse_response import ApiError, parse_response
from pytest_nlsense.gateway.probe import probe_for
from pytest_nlsense.gateway.redact import Redactor
from pytest_nlsense.gateway.retry import MAX_WAIT, Retries, requested_wait
from pytest_nlsense.gateway.settings import ModelSettings
from pytest_nlsense.gateway.transport import NoConnection, NoResponse, Transport
from pytest_nlsense.gateway.unsupported_params import find_unsupported, replace_unsupported
from pytest_nlsense.text import count

_Scope = tuple[str, str]  # a model and a route: the requests that fail together
_ALL_REQUESTS: _Scope = ("", "")


class _GaveUp(Struct, frozen=True):
    failure: Failure  # of the last attempt
    detail: str = ""


class _Probes:
    """The probes of one scope. They are sent one at a time, and shared where possible."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.last_answered = -1  # the ticket taken just before that probe was sent


class Client:
    """A thread-safe client of the model API.

    Once a probe has failed, later requests in the same scope fail without being sent. A dead
    endpoint or a wrong key fails all requests.
    """

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._transport = Transport(settings)
        self._redactor = Redactor(settings)
        self._base_paths = _base_paths(urlsplit(settings.api_url or "").path)
        self._unsupported: dict[str, frozenset[str]] = {}  # parameter names, by model
        self._faults: dict[_Scope, str] = {}
        self._probes: dict[_Scope, _Probes] = {}
        self._tickets = itertools.count()  # orders failures and probes
        self._successes = 0
        self._reachable = False
        self._faults_changed = threading.Condition()

    @property
    def is_down(self) -> bool:
        """Return whether every model is known to fail, even on plain text."""
        models = self._settings.models.values()
        return all(self._known_fault((model, "chat/completions")) for model in models)

    def send(self, model: str, call: Call) -> Reply:
        """Return the model's answer or refusal. Raises ModelFault."""
        outcome = self._send_with_retries(model, call, self._settings)
        if isinstance(outcome, Reply):
            return outcome
        failure = outcome.failure
        if affects_all_requests(failure):
            raise self._record_fault(_ALL_REQUESTS, outcome)
        self._probe(model, call, outcome)
        if isinstance(failure, ApiError) and is_refusal(failure):
            return failure.as_reply()
        raise ModelFault(self._describe(f" on one request to {model}", outcome))

    def forget_faults(self) -> None:
        with self._faults_changed:
            if self._faults.get(_ALL_REQUESTS) != GATEWAY_CLOSED:
                self._faults.clear()

    def close(self) -> None:
        with self._faults_changed:
            self._faults[_ALL_REQUESTS] = GATEWAY_CLOSED
            self._faults_changed.notify_all()
        self._transport.close()

    def _send_with_retries(self, model: str, call: Call, rules: ModelSettings) -> Reply | _GaveUp:
        scope, retries = _scope_of(model, call), Retries(rules)
        while not (fault := self._known_fault(scope)):
            successes = self._successes
            outcome, retry_after = self._attempt(model, call)
            if isinstance(outcome, Reply):
                self._successes += 1
                return outcome
            if isinstance(outcome, ApiError) and outcome.filtered:
                return outcome.as_reply()
            if not is_transient(outcome):
                return _GaveUp(outcome)
            wait = retries.next_wait(outcome, retry_after, reachable=self._reachable)
            if wait is None:
                detail = f", after {count(retries.attempts, 'attempt')}"
                if retry_after > MAX_WAIT:
                    detail += f"; it asks for a wait of {retry_after:,.0f} s"
                return _GaveUp(outcome, detail)
            with self._faults_changed:
                self._faults_changed.wait_for(lambda: self._known_fault(scope), wait)
            if is_rate_limit(outcome) and self._successes > successes:
                retries.reset()  # other requests succeed: it is busy, not down
        raise ModelFault(fault)

    def _probe(self, model: str, call: Call, cause: _GaveUp) -> None:
        """Raise ModelFault unless the endpoint answers a probe that was sent after `cause`."""
        scope, failed_at = _scope_of(model, call), next(self._tickets)
        probes = self._probes.setdefault(scope, _Probes())
        # A request that was retried has already waited for an outage to pass.
        was_retried = is_transient(cause.failure)
        rules = replace(self._settings, retries=0) if was_retried else self._settings
        with probes.lock:
            if probes.last_answered > failed_at:
                return
            sent_at = next(self._tickets)
            probe = apply_config(probe_for(call), self._settings)
            outcome = self._send_with_retries(model, probe, rules)
            if isinstance(outcome, _GaveUp):
                is_same = was_retried and is_transient(outcome.failure)
                raise self._record_fault(scope, cause if is_same else outcome)
            probes.last_answered = sent_at

    def _known_fault(self, scope: _Scope) -> str | None:
        return self._faults.get(scope) or self._faults.get(_ALL_REQUESTS)

    def _record_fault(self, scope: _Scope, cause: _GaveUp) -> ModelFault:
        subject = f" for {scope[0]} ({scope[1]})"
        if affects_all_requests(cause.failure):
            scope, subject = _ALL_REQUESTS, ""
        with self._faults_changed:
            self._faults_changed.notify_all()
            return ModelFault(self._faults.setdefault(scope, self._describe(subject, cause)))

    def _describe(self, subject: str, cause: _GaveUp) -> str:
        url, advice = self._settings.public_url, advice_for(cause.failure, self._settings)
        message = f"The endpoint {url} failed{subject}: {cause.failure}{cause.detail}. {advice}"
        return self._redactor.redact_body(message.encode(errors="replace")).decode()

    def _attempt(self, model: str, call: Call) -> tuple[Reply | Failure, float]:
        """Send `call`, replacing unsupported parameters. Return the outcome and its wait."""
        unsupported = self._unsupported.get(model, frozenset())
        while True:
            params = replace_unsupported(call.params, unsupported) | {"model": model}
            for unsent in self._settings.unsent:
                params.pop(unsent, None)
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
            error = outcome, requested_wait(response)
            if outcome.status not in (404, 405) and not outcome.not_api:
                return error
            errors.append(error)
        # An outage on one path says more than a 404 on the other, and that more than a web page.
        return min(errors, key=lambda error: (error[0].status < 500, error[0].not_api))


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
