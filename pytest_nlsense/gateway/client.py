"""Asking the endpoint: finding its path, retrying its faults and giving way to its quirks."""

import itertools
import os
import random
import re
import threading
import time
from typing import Any
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from pytest_nlsense.gateway.endpoint import JSON, Call, ModelFault, Reply
from pytest_nlsense.gateway.parse_response import Problem, Secrets, read_response
from pytest_nlsense.gateway.settings import ModelSettings
from pytest_nlsense.gateway.transport import NoConnection, NoResponse, TimedOut, Transport
from pytest_nlsense.text import count

MAX_WAIT = 120.0  # seconds of back-off for one request, in all
_MAX_BACK_OFF = 30.0
_FEW_RETRIES = 2  # after a timeout, and for an endpoint that has never taken a connection
# A parameter that a model may refuse, and what to send in its place.
_STAND_INS = {
    "temperature": None,
    "max_tokens": "max_completion_tokens",
    "max_completion_tokens": None,
    "stream_options": None,
}
_REFUSES = (
    r"(?i)unsupported|(not|n't) (be )?(support|allow|permit|accept)|unknown|unrecogni[sz]ed"
    r"|unexpected|deprecated|\bonly .{1,30} (allowed|supported)"
)
# Some services answer 400 to these, which no agent could mend.
_BAD_KEY = r"(?i)invalid_api_key|(invalid|incorrect) api.key|api.key (is )?(not valid|expired)"
_BAD_MODEL = (
    r"(?i)model_not_found|(invalid|unknown) model\b|not a valid model|is pinned to"
    r"|\bmodel\W+(\S+ )?(is )?(not found|(does )?not exist)"
)
_ADVICE = {
    401: "Check the API key.",
    402: "Check the account's credit.",
    403: "Check that the API key may use this model.",
    404: "Check the API URL and the model's name.",
    405: "Check the API URL.",
    407: "Check the proxy's credentials.",
}
_EVERYTHING = ("", "")


class Client:
    """Thread-safe. A lasting fault is remembered, so that later requests fail without being sent.

    A dead endpoint or a wrong key ends all requests; another fault, those like its own.
    """

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._transport = Transport(settings)
        self._secrets = Secrets(settings)
        self._prefixes = _prefixes(urlsplit(settings.api_url or "").path)
        self._refused: dict[str, frozenset[str]] = {}
        self._faults: dict[tuple[str, str], str] = {}
        self._answers = 0
        self._reached = False
        self._changed = threading.Condition()

    def ask(self, model: str, call: Call) -> Reply:
        """The answer or the refusal. Raises ModelFault."""
        scope = _scope(model, call)
        failures, waited = 0, 0.0
        for attempt in itertools.count(1):
            if fault := self._fault(scope):
                raise ModelFault(fault)
            answers = self._answers
            outcome, asked_wait = self._attempt(model, call)
            if isinstance(outcome, Reply):
                self._answers += 1
                return outcome
            if isinstance(outcome, Problem) and (reply := self._judge(scope, outcome)):
                return reply
            failures += 1
            retries = self._settings.retries
            if not self._reached or isinstance(outcome, TimedOut):
                retries = min(retries, _FEW_RETRIES)
            back_off = self._settings.retry_interval * 2 ** min(attempt - 1, 20)
            wait = max(asked_wait, min(back_off, _MAX_BACK_OFF) * random.uniform(0.8, 1.0))
            waited += wait
            if failures > retries or waited > MAX_WAIT or attempt > 10 * retries:
                break
            with self._changed:
                self._changed.wait_for(lambda: self._fault(scope), wait)
            if isinstance(outcome, Problem) and outcome.status == 429 and self._answers > answers:
                failures = 0  # others get through: the endpoint is busy, not down
        cause = f"{outcome}, after {count(attempt, 'attempt')}"
        if isinstance(outcome, Problem):
            if asked_wait > MAX_WAIT:
                cause += f"; it asks for a wait of {asked_wait:,.0f} s"
            advice = "Lower the concurrency." if outcome.status == 429 else "See the server's log."
            raise self._fail(scope, cause, "Check the API URL." if outcome.foreign else advice)
        if isinstance(outcome, NoConnection):
            raise self._fail(_EVERYTHING, cause, "Check the API URL, and that the server is up.")
        if isinstance(outcome, TimedOut):
            # A local server answers one request at a time, so the others wait in its queue.
            raise self._fail(scope, cause, "Lower the concurrency, or raise NLSENSE_MODEL_TIMEOUT.")
        raise self._fail(scope, cause, "Check the API URL, and see the server's log.")

    def close(self) -> None:
        with self._changed:
            self._faults[_EVERYTHING] = "The gateway has been closed."
            self._changed.notify_all()
        self._transport.close()

    def _fault(self, scope: tuple[str, str]) -> str | None:
        return self._faults.get(scope) or self._faults.get(_EVERYTHING)

    def _fail(self, scope: tuple[str, str], cause: str, advice: str) -> ModelFault:
        subject = "" if scope == _EVERYTHING else f" for {scope[0]} ({scope[1]})"
        message = f"The endpoint {self._settings.public_url} failed{subject}: {cause}. {advice}"
        message = self._secrets.out_of_body(message.encode(errors="replace")).decode()
        with self._changed:
            self._changed.notify_all()
            return ModelFault(self._faults.setdefault(scope, message))

    def _judge(self, scope: tuple[str, str], problem: Problem) -> Reply | None:
        """The refusal that is the agent's to handle, or None to retry. Raises if it will last."""
        status, said = problem.status, f"{problem.code} {problem.type} {problem.message[:300]}"
        if status == 429 and "insufficient_quota" in said:
            status = 402
        elif status == 400 and re.search(_BAD_KEY, said):
            status = 401
        elif status == 400 and (problem.foreign or re.search(_BAD_MODEL, said)):
            status = 404
        if status in _ADVICE or 300 <= status < 400:
            advice = _ADVICE.get(status, "Give the URL that it redirects to.")
            if status == 401 and not self._settings.api_key:
                advice = "No API key was given: set OPENAI_API_KEY."
            raise self._fail(_EVERYTHING if status in (401, 407) else scope, str(problem), advice)
        return problem.as_reply() if 400 <= status < 500 and status not in (408, 429) else None

    def _attempt(self, model: str, call: Call) -> tuple[Reply | Problem | NoResponse, float]:
        """What came of it, and the seconds that the endpoint asks us to wait."""
        refused = self._refused.get(model, frozenset())
        while True:
            params = _without(refused, call.params) | {"model": model}
            try:
                outcome, wait = self._post(call, params)
            except NoResponse as error:
                self._reached |= not isinstance(error, NoConnection)
                return error, 0.0
            self._reached = True
            if isinstance(outcome, Reply):
                if refused:
                    self._refused[model] = refused
                return outcome, 0.0
            if not (name := _refused_parameter(outcome, params)):
                message = self._secrets.out_of_message(outcome.message)
                return replace(outcome, message=message), wait
            refused |= {name}

    def _post(self, call: Call, params: dict[str, Any]) -> tuple[Reply | Problem, float]:
        content_type, body = _encode(call, params)
        misses: list[tuple[Reply | Problem, float]] = []
        for prefix in self._prefixes:
            response = self._transport.post(f"{prefix}/{call.route}", content_type, body)
            response = replace(response, body=self._secrets.out_of_body(response.body))
            outcome = read_response(call, response)
            if isinstance(outcome, Reply):
                self._prefixes = [prefix]
                return outcome, 0.0
            if 300 <= outcome.status < 400:
                location = response.headers.get("location", "").partition("?")[0]
                outcome = Problem(outcome.status, f"moved to {location}", foreign=True)
            found = outcome, _retry_after(response.headers)
            if outcome.status not in (404, 405) and not outcome.foreign:
                return found
            # An outage on one path counts for more than a 404 on the other.
            misses.insert(0 if outcome.status >= 500 else len(misses), found)
        return misses[0]


def _scope(model: str, call: Call) -> tuple[str, str]:
    """Requests that stand or fall together. A server that fails on images may still answer text."""
    if call.route == "chat/completions" and (kind := call.kind) != "text":
        return model, f"{call.route} with {kind}"
    return model, call.route


def _prefixes(path: str) -> list[str]:
    """The paths under which the API may be, likeliest first."""
    path = path.rstrip("/")
    if path.endswith("/chat/completions"):
        path = path.removesuffix("/chat/completions")
        return [path] if path.endswith("/v1") else [path, f"{path}/v1"]
    if path.endswith("/v1"):
        return [path]
    return [path, f"{path}/v1"] if path else ["/v1", ""]


def _without(refused: frozenset[str], params: dict[str, Any]) -> dict[str, Any]:
    params = dict(params)
    for name, stand_in in _STAND_INS.items():
        if name in refused and name in params:
            value = params.pop(name)
            if stand_in:
                params.setdefault(stand_in, value)
    return params


def _refused_parameter(problem: Problem, params: dict[str, Any]) -> str | None:
    if problem.status not in (400, 422):
        return None
    said = f"{problem.param} {problem.code} {problem.message}"
    if not re.search(_REFUSES, said):
        return None
    return next((name for name in _STAND_INS if name in params and name in said), None)


def _retry_after(headers: dict[str, str]) -> float:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        if re.fullmatch(r"\d{1,12}(\.\d+)?", headers.get(name, "").strip()):
            return float(headers[name]) * unit
    from email.utils import mktime_tz, parsedate_tz

    try:
        date = parsedate_tz(headers.get("retry-after"))
        return max(0.0, mktime_tz(date) - time.time()) if date else 0.0
    except (ValueError, OverflowError):
        return 0.0


def _encode(call: Call, params: dict[str, Any]) -> tuple[str, bytes]:
    if call.upload is None:
        return JSON, msgspec.json.encode(params)
    boundary = os.urandom(16).hex()
    start = f"--{boundary}\r\nContent-Disposition: form-data; name="
    text = "".join(
        f'{start}"{name}"\r\n\r\n{value}\r\n'
        for name, values in params.items()
        for value in (values if isinstance(values, list) else [values])
    )
    kind = "audio/wav" if call.upload.name.endswith(".wav") else "application/octet-stream"
    text += f'{start}"file"; filename="{call.upload.name}"\r\nContent-Type: {kind}\r\n\r\n'
    body = text.encode() + call.upload.data + f"\r\n--{boundary}--\r\n".encode()
    return f"multipart/form-data; boundary={boundary}", body
