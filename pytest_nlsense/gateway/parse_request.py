"""From an agent's HTTP request to a call: only what bears on the answer is kept."""

import re
from typing import Any, Literal, get_args

import msgspec

from pytest_nlsense.gateway.endpoint import Call, Route, Upload
from pytest_nlsense.gateway.server_http import Head, Rejected

Streaming = Literal["plain", "with usage"] | None
_ROUTES: dict[str, Route] = {f"/{route}": route for route in get_args(Route)}
_NEEDS = {"chat/completions": "messages", "completions": "prompt", "embeddings": "input"}
_MAX_FORM_PARTS = 64
_MAX_DEPTH = 64
# Parsed, a value takes some 25 times its bytes. This bounds how many a body can hold.
_MAX_VALUES = 500_000
_decode = msgspec.json.Decoder(dict[str, Any]).decode


def parse_call(head: Head, body: bytes, repeat: int) -> tuple[Call, Streaming]:
    route = _ROUTES.get(head.path.removeprefix("/v1"))
    if route is None or head.method != "POST":
        raise Rejected(404, f"The gateway passes only POST to /v1{', /v1'.join(_ROUTES)}.")
    upload = None
    if route == "audio/transcriptions":
        params, upload = _parse_form(head.headers.get("content-type", ""), body)
    else:
        params = _parse_json(body)
        if not isinstance(params.get(_NEEDS[route]), str | list):
            raise Rejected(400, f"The request has no {_NEEDS[route]!r}.")
    params.pop("model", None)
    options = params.pop("stream_options", None)
    streaming: Streaming = None
    if params.pop("stream", None) in (True, ["true"]) and route != "embeddings":
        wants_usage = isinstance(options, dict) and options.get("include_usage")
        streaming = "with usage" if wants_usage else "plain"
    return Call(route, params, repeat, upload), streaming


def parsed_size(body: bytes) -> int:
    """About how many bytes parsing `body` takes beyond those of its text."""
    return 100 * min(_values(body), _MAX_VALUES)


def _values(body: bytes) -> int:
    return body.count(b",") + body.count(b"[") + body.count(b"{")


def _parse_json(body: bytes) -> dict[str, Any]:
    values = _values(body)
    if values > _MAX_VALUES:
        raise Rejected(413, f"A request may hold {_MAX_VALUES:,} values at most.")
    try:
        params = _decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Rejected(400, f"The body is not a JSON object: {error}") from None
    if values > _MAX_DEPTH and _too_deep(params):
        raise Rejected(400, f"A request may nest {_MAX_DEPTH} levels deep at most.")
    # 0 and 0.0 are one request, and so are null and nothing.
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


def _parse_form(content_type: str, body: bytes) -> tuple[dict[str, Any], Upload]:
    """The values of each field, and the file."""
    boundary = re.search(r'boundary="?([^";]+)', content_type)
    if not boundary:
        raise Rejected(400, "A transcription request is multipart/form-data.")
    delimiter = b"\r\n--" + boundary[1].encode("latin-1")
    fields: dict[str, Any] = {}
    upload = None
    for part in (b"\r\n" + body).split(delimiter, _MAX_FORM_PARTS)[1:-1]:
        headers, _, data = part.partition(b"\r\n\r\n")
        name = re.search(rb'[; ]name="([\w\[\].-]+)"', headers[:1024])
        if name and name[1] == b"file":
            # The file's name differs from case to case; only its format matters.
            suffix = re.search(rb'filename="[^"]*\.(\w{1,8})"', headers[:1024])
            upload = Upload(f"audio.{suffix[1].decode().lower() if suffix else 'wav'}", data)
        elif name:
            fields.setdefault(name[1].decode(), []).append(data.decode(errors="replace"))
    if upload is None:
        raise Rejected(400, "The request has no 'file'.")
    return fields, upload
