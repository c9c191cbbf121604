"""Parse an agent's HTTP request into a `Call`, keeping only what affects the answer."""

from typing import Any, get_args

import msgspec

from pytest_nlsense.gateway.endpoint import Call, Route
from pytest_nlsense.gateway.server_http import Rejected, RequestHead
from pytest_nlsense.gateway.settings import NO_RESPONSES_API
from pytest_nlsense.gateway.streaming import Streaming

_ROUTES: dict[str, Route] = {f"/{route}": route for route in get_args(Route)}
_REQUIRED_PARAMS = {"chat/completions": "messages", "completions": "prompt", "embeddings": "input"}
_MAX_DEPTH = 64
# A small value takes about 25 times more memory once parsed, so their number is limited too.
_MAX_VALUES = 500_000
_decode = msgspec.json.Decoder(dict[str, Any]).decode


def parse_request(head: RequestHead, body: bytes, repeat: int) -> tuple[Call, Streaming]:
    route = _ROUTES.get(head.path.removeprefix("/v1"))
    if is_responses_api(head):
        raise Rejected(404, NO_RESPONSES_API)
    if route is None or head.method != "POST":
        raise Rejected(404, f"The gateway supports only POST to /v1{', /v1'.join(_ROUTES)}.")
    upload = None
    if route == "audio/transcriptions":
        from pytest_nlsense.gateway.parse_form import parse_form

        params, upload = parse_form(head.headers.get("content-type", ""), body)
    else:
        params = _parse_json(body)
        if not isinstance(params.get(_REQUIRED_PARAMS[route]), str | list):
            raise Rejected(400, f"The request has no {_REQUIRED_PARAMS[route]!r}.")
    params.pop("model", None)
    options = params.pop("stream_options", None)
    streaming: Streaming = None
    if params.pop("stream", None) in (True, ["true"]) and route != "embeddings":
        wants_usage = isinstance(options, dict) and options.get("include_usage")
        streaming = "with usage" if wants_usage else "plain"
    return Call(route, params, repeat, upload), streaming


def is_responses_api(head: RequestHead) -> bool:
    return head.path.removeprefix("/v1").startswith("/responses")


def estimate_parsed_size(body: bytes) -> int:
    """Estimate the memory needed to parse `body`, in addition to its text."""
    return 100 * min(_count_values(body), _MAX_VALUES)


def _count_values(body: bytes) -> int:
    return body.count(b",") + body.count(b"[") + body.count(b"{")


def _parse_json(body: bytes) -> dict[str, Any]:
    values = _count_values(body)
    if values > _MAX_VALUES:
        raise Rejected(413, f"A request is limited to {_MAX_VALUES:,} values.")
    try:
        params = _decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Rejected(400, f"The body is not a JSON object: {error}") from None
    if values > _MAX_DEPTH and _too_deep(params):
        raise Rejected(400, f"A request is limited to {_MAX_DEPTH} levels of nesting.")
    # Normalize for the cache key: 0.0 is the same as 0, and null is the same as absent.
    return {
        name: int(value) if isinstance(value, float) and value in (0, 1, 2) else value
        for name, value in params.items()
        if value is not None
    }


def _too_deep(params: dict[str, Any]) -> bool:
    level: list[Any] = [params]
    for _ in range(_MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    return bool(level)
