"""Hide the API key and the URL's credentials, which endpoints quote back whole or masked."""

import re
from urllib.parse import parse_qsl, quote, unquote, urlsplit

import msgspec

from pytest_nlsense.gateway.settings import ModelSettings

_HIDDEN = b"[hidden]"
_MASKED_KEY = rb"[\w-]{0,40}\*{4,}[\w-]{0,8}"


class Redactor:
    def __init__(self, settings: ModelSettings) -> None:
        url = urlsplit(settings.api_url or "")
        secrets = [settings.api_key or "", unquote(url.password or url.username or "")]
        secrets += [value for name, value in parse_qsl(url.query) if "version" not in name]
        if url.username and settings.authorization:
            secrets.append(settings.authorization.removeprefix("Basic "))
        self._secrets = [form for text in secrets if _is_real(text) for form in _encodings(text)]
        # A placeholder such as "ollama" or "EMPTY" may also be an ordinary word in an answer,
        # so it is hidden in error messages only.
        words = [re.escape(text.encode()) for text in secrets if text and not _is_real(text)]
        self._error_pattern = b"|".join(
            [_MASKED_KEY, *(rb"(?<!\w)%b(?!\w)" % word for word in words)]
        )

    def redact_body(self, body: bytes) -> bytes:
        for secret in self._secrets:
            body = body.replace(secret, _HIDDEN)
        return body

    def redact_error(self, message: str) -> str:
        """Hide real secrets, and also placeholders and masked keys."""
        text = self.redact_body(message.encode(errors="replace"))
        return re.sub(self._error_pattern, _HIDDEN, text[:8000]).decode(errors="replace")


def _is_real(secret: str) -> bool:
    """Return whether `secret` is too long to be a placeholder."""
    return len(secret) >= (16 if secret.isalpha() or secret.isdigit() else 8)


def _encodings(secret: str) -> set[bytes]:
    in_json = msgspec.json.encode(secret)[1:-1]
    return {secret.encode(), in_json, in_json.replace(b"/", rb"\/"), quote(secret, "").encode()}
