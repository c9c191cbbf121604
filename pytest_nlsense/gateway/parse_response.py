"""Parse the model API's responses, and normalize the differences between providers."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from pytest_nlsense.gateway.endpoint import JSON, Call, Reply
from pytest_nlsense.gateway.finish_reasons import ending_of
from pytest_nlsense.gateway.streaming import join_events
from pytest_nlsense.gateway.transport import ApiResponse
from pytest_nlsense.text import printable, shorten

_TEXT_FORMATS = (["text"], ["srt"], ["vtt"])
_ANSWER_FIELDS = ("content", "tool_calls", "function_call", "refusal", "audio")


class ApiError(Struct, frozen=True):
    """A response that contains no answer."""

    status: int
    message: str
    type: str | None = None
    param: str | None = None
    code: str | None = None
    not_api: bool = False  # the response does not look like the OpenAI API at all
    filtered: bool = False  # the endpoint ran the request, and withheld the answer

    def __str__(self) -> str:
        message = shorten(printable(" ".join(self.message.split())), 300)
        return f"HTTP {self.status}" + (f" ({message})" if message else "")

    def as_reply(self) -> Reply:
        error = {"message": self.message, "type": self.type, "param": self.param, "code": self.code}
        return Reply(self.status, msgspec.json.encode({"error": error}))


def parse_response(call: Call, response: ApiResponse) -> Reply | ApiError:
    if 300 <= response.status < 400:
        location = response.headers.get("location", "").partition("?")[0]
        return ApiError(response.status, f"moved to {location}", not_api=True)
    if not 200 <= response.status < 300:
        return _parse_error(response.status, response.body)
    body = response.body.lstrip()
    is_stream = "event-stream" in response.headers.get("content-type", "") or body[:5] == b"data:"
    wants_text = call.upload and call.params.get("response_format") in _TEXT_FORMATS
    if wants_text and not body.startswith(b"{"):
        return Reply(200, response.body.decode(errors="replace").encode(), "text/plain")
    try:
        payload = join_events(body) if is_stream else _decode(body)
        choices = payload.get("choices") or ()
        if error := payload.get("error") or (choices and choices[0].get("error")):
            # Some services send 200 at once, and report a failure in the body.
            code = str(error.get("code")) if isinstance(error, dict) else ""
            is_status = re.fullmatch(r"[45]\d\d", code)
            encoded = msgspec.json.encode({"error": error})
            parsed = _parse_error(int(code) if is_status else 502, encoded)
            return msgspec.structs.replace(parsed, not_api=not (is_status or choices))
        if unfinished := next(filter(None, map(_check_ending, choices)), None):
            return unfinished
        _normalize(call, payload)
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        RecursionError,
        msgspec.DecodeError,
    ):
        return ApiError(response.status, f"not an answer: {_strip_html(body)!s}", not_api=True)
    if wants_text:
        return Reply(200, payload["text"].encode(), "text/plain")
    usage = payload["usage"] if isinstance(payload.get("usage"), dict) else {}
    return Reply(
        body=msgspec.json.encode(payload),
        content_type=JSON,
        prompt_tokens=_token_count(usage, "prompt_tokens", "input_tokens"),
        completion_tokens=_token_count(usage, "completion_tokens", "output_tokens"),
    )


def _decode(body: bytes) -> Any:
    try:
        return msgspec.json.decode(body)
    except (ValueError, msgspec.DecodeError):  # unrelated classes in older msgspec
        import json

        # A truncated reply may end mid-character, and log-probabilities may be -Infinity.
        lenient = json.loads(body.decode("utf-8-sig", errors="replace"), strict=False)
        return json.loads(json.dumps(lenient, ensure_ascii=False).encode(errors="replace"))


def _check_ending(choice: dict[str, Any]) -> ApiError | None:
    """Return an error if the server broke off a choice, or ended it with no answer."""
    reason = choice.get("finish_reason")
    ending = ending_of(reason)
    message = choice.get("message") or {}
    is_empty = not (choice.get("text") or any(map(message.get, _ANSWER_FIELDS)))
    if ending == "filtered" and is_empty:
        text = f"The answer was withheld, with finish_reason {reason!r}."
        return ApiError(400, text, code="content_filter", filtered=True)
    if ending == "failed" or (ending == "unknown" and is_empty):
        return ApiError(200, f"the server broke off its reply, with finish_reason {reason!r}")
    return None


def _normalize(call: Call, payload: dict[str, Any]) -> None:
    """Fill in missing fields. Raises if `payload` is not a valid answer for the route."""
    name, kind = {"embeddings": ("data", list), "audio/transcriptions": ("text", str)}.get(
        call.route, ("choices", list)
    )
    if not isinstance(payload[name], kind) or payload[name] == []:
        raise ValueError(name)
    for index, choice in enumerate(payload["choices"] if name == "choices" else ()):
        choice.setdefault("index", index)
        choice["finish_reason"] = choice.get("finish_reason") or "stop"
        if is_cut_off := ending_of(choice["finish_reason"]) == "length":
            choice["finish_reason"] = "length"
        if call.route == "chat/completions":
            if is_cut_off and not choice.get("message"):  # reasoning used up every token
                choice["message"] = {}
            _normalize_message(choice["message"])


def _normalize_message(message: dict[str, Any]) -> None:
    message["role"] = message.get("role") or "assistant"
    content = message.get("content")
    if isinstance(content, list):
        content = "".join(map(_part_text, content))
    elif content is not None and not isinstance(content, str):
        raise TypeError("content")
    message["content"] = content or (None if message.get("tool_calls") else "")


def _part_text(part: Any) -> str:
    if isinstance(part, str):
        return part
    is_answer = part.get("type", "text") in ("text", "output_text")
    return part.get("text") or "" if is_answer else ""


def _token_count(usage: dict[str, Any], *names: str) -> int:
    counts = (usage.get(name) for name in names)
    return next((number for number in counts if type(number) is int and 0 <= number < 2**40), 0)


def _parse_error(status: int, body: bytes) -> ApiError:
    try:
        error = _decode(body)
    except (ValueError, RecursionError):
        return ApiError(status, _strip_html(body), not_api=b"<html" in body[:500].lower())
    if isinstance(error, list) and error:
        error = error[0]
    if isinstance(error, dict):
        error = error.get("error") or error.get("detail") or error
    if not isinstance(error, dict):
        return ApiError(status, str(error))
    kind, param, code = (str(error.get(name) or "") or None for name in ("type", "param", "code"))
    return ApiError(status, str(error.get("message") or error), kind, param, code)


def _strip_html(body: bytes) -> str:
    """Return the start of `body` as text, without HTML tags."""
    return re.sub(r"<[^<>]*>", " ", body[:8000].decode(errors="replace")).strip()
