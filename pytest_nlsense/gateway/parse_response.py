"""Making one shape of the many in which endpoints answer, and keeping secrets out of it."""

import re
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit

import msgspec
from msgspec import Struct

from pytest_nlsense.gateway.endpoint import JSON, Call, Reply
from pytest_nlsense.gateway.settings import ModelSettings
from pytest_nlsense.gateway.streaming import from_events
from pytest_nlsense.gateway.transport import Response, basic_authorization
from pytest_nlsense.text import printable, shorten

_PLAIN_TRANSCRIPTS = (["text"], ["srt"], ["vtt"])
_HIDDEN = b"[hidden]"


class Problem(Struct, frozen=True):
    """Why a response is no answer."""

    status: int
    message: str
    type: str | None = None
    param: str | None = None
    code: str | None = None
    foreign: bool = False  # it does not look like this API at all

    def __str__(self) -> str:
        message = shorten(printable(" ".join(self.message.split())), 300)
        return f"HTTP {self.status}" + (f" ({message})" if message else "")

    def as_reply(self) -> Reply:
        error = {"message": self.message, "type": self.type, "param": self.param, "code": self.code}
        return Reply(self.status, msgspec.json.encode({"error": error}))


class Secrets:
    """The key and the URL's credentials, which endpoints quote back, whole or masked."""

    def __init__(self, settings: ModelSettings) -> None:
        url = urlsplit(settings.api_url or "")
        secrets = [settings.api_key or "", unquote(url.password or url.username or "")]
        secrets += [value for name, value in parse_qsl(url.query) if "version" not in name]
        if url.username:
            secrets.append(basic_authorization(url).removeprefix("Basic "))
        self._real = [form for text in secrets if _is_real(text) for form in _spellings(text)]
        # A stand-in such as "ollama" or "EMPTY" is also a word that an answer may need.
        words = [re.escape(text.encode()) for text in secrets if text and not _is_real(text)]
        self._in_errors = b"|".join(
            [rb"[\w-]{0,40}\*{4,}[\w-]{0,8}", *(rb"(?<!\w)%b(?!\w)" % word for word in words)]
        )

    def out_of_body(self, body: bytes) -> bytes:
        for secret in self._real:
            body = body.replace(secret, _HIDDEN)
        return body

    def out_of_message(self, message: str) -> str:
        text = self.out_of_body(message.encode(errors="replace"))
        return re.sub(self._in_errors, _HIDDEN, text[:8000]).decode(errors="replace")


def _is_real(secret: str) -> bool:
    return len(secret) >= (16 if secret.isalpha() or secret.isdigit() else 8)


def _spellings(secret: str) -> set[bytes]:
    in_json = msgspec.json.encode(secret)[1:-1]
    return {secret.encode(), in_json, in_json.replace(b"/", rb"\/"), quote(secret, "").encode()}


def read_response(call: Call, response: Response) -> Reply | Problem:
    if not 200 <= response.status < 300:
        return _problem(response.status, response.body)
    body = response.body.lstrip()
    is_stream = "event-stream" in response.headers.get("content-type", "") or body[:5] == b"data:"
    wants_text = call.upload and call.params.get("response_format") in _PLAIN_TRANSCRIPTS
    if wants_text and not body.startswith(b"{"):
        return Reply(200, response.body.decode(errors="replace").encode(), "text/plain")
    try:
        whole = from_events(body) if is_stream else _decode(body)
        if error := whole.get("error"):
            # Some services send 200 at once, and report a failure in the body.
            code = str(error.get("code")) if isinstance(error, dict) else ""
            known = re.fullmatch(r"[45]\d\d", code)
            found = _problem(int(code) if known else 502, msgspec.json.encode(whole))
            return msgspec.structs.replace(found, foreign=not known)
        _tidy(call, whole)
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        RecursionError,
        msgspec.DecodeError,
    ):
        return Problem(response.status, f"not an answer: {_text(body)!s}", foreign=True)
    if wants_text:
        return Reply(200, whole["text"].encode(), "text/plain")
    usage = whole["usage"] if isinstance(whole.get("usage"), dict) else {}
    return Reply(
        body=msgspec.json.encode(whole),
        content_type=JSON,
        prompt_tokens=_tokens(usage, "prompt_tokens", "input_tokens"),
        completion_tokens=_tokens(usage, "completion_tokens", "output_tokens"),
    )


def _decode(body: bytes) -> Any:
    try:
        return msgspec.json.decode(body)
    except (ValueError, msgspec.DecodeError):  # not one kind, in msgspec's older releases
        import json

        # A reply cut at the token limit may end inside a character; log-probabilities may be -inf.
        lenient = json.loads(body.decode("utf-8-sig", errors="replace"), strict=False)
        return json.loads(json.dumps(lenient, ensure_ascii=False).encode(errors="replace"))


def _tidy(call: Call, whole: dict[str, Any]) -> None:
    """Raises if `whole` is not what the route gives."""
    name, kind = {"embeddings": ("data", list), "audio/transcriptions": ("text", str)}.get(
        call.route, ("choices", list)
    )
    if not isinstance(whole[name], kind) or whole[name] == []:
        raise ValueError(name)
    for index, choice in enumerate(whole["choices"] if name == "choices" else ()):
        choice.setdefault("index", index)
        choice["finish_reason"] = choice.get("finish_reason") or "stop"
        if choice["finish_reason"] == "error":
            raise ValueError("generation failed")
        if call.route == "chat/completions":
            _tidy_message(choice["message"])


def _tidy_message(message: dict[str, Any]) -> None:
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


def _tokens(usage: dict[str, Any], *names: str) -> int:
    counts = (usage.get(name) for name in names)
    return next((number for number in counts if type(number) is int and 0 <= number < 2**40), 0)


def _problem(status: int, body: bytes) -> Problem:
    try:
        error = _decode(body)
    except (ValueError, RecursionError):
        return Problem(status, _text(body), foreign=b"<html" in body[:500].lower())
    if isinstance(error, list) and error:
        error = error[0]
    if isinstance(error, dict):
        error = error.get("error") or error.get("detail") or error
    if not isinstance(error, dict):
        return Problem(status, str(error))
    kind, param, code = (str(error.get(name) or "") or None for name in ("type", "param", "code"))
    return Problem(status, str(error.get("message") or error), kind, param, code)


def _text(body: bytes) -> str:
    """What a page says, less its markup."""
    return re.sub(r"<[^<>]*>", " ", body[:8000].decode(errors="replace")).strip()
