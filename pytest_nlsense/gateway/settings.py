"""Which model to ask, where, and how."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from pytest_nlsense.errors import NlsenseError, did_you_mean

Kind = Literal["text", "image", "audio", "embedding"]
KINDS: tuple[Kind, ...] = get_args(Kind)
DEFAULT_CONCURRENCY = 8
NO_MODEL = (
    "No model is configured: pass --nlsense-model NAME and --nlsense-api-url URL, "
    "or set NLSENSE_MODEL and OPENAI_BASE_URL."
)
_EXAMPLE_URL = "http://localhost:11434/v1"
_NOT_GENERATION = ("model", "messages", "prompt", "api_key", "extra_headers", "extra_query")


class ModelSettings(Struct, frozen=True):
    """Made by `model_settings`, which checks the values."""

    models: dict[str, str] = {}  # by kind; "text" stands in for a kind with no entry
    api_url: str | None = None
    api_key: str | None = None
    concurrency: int = DEFAULT_CONCURRENCY
    cache: str | None = None
    generation_config: dict[str, Any] = {}  # laid over every chat and completion request
    timeout: float = 300.0  # seconds for one attempt
    retries: int = 5
    retry_interval: float = 0.25  # the first back-off; each next one doubles

    @property
    def name(self) -> str | None:
        return self.models.get("text")

    @property
    def configured(self) -> bool:
        return bool(self.models)

    @property
    def public_url(self) -> str | None:
        """The URL without its credentials or its query, where some services take the key."""
        if self.api_url is None:
            return None
        from urllib.parse import urlsplit

        parts = urlsplit(self.api_url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    def model_for(self, kind: str) -> str | None:
        return self.models.get(kind, self.name)

    def public(self) -> dict[str, Any]:
        """What a report may say."""
        return {
            "name": self.name,
            "models": dict(self.models),
            "api_url": self.public_url if self.configured else None,
            "concurrency": self.concurrency,
            "cache": self.cache,
            "generation_config": dict(self.generation_config),
        }

    def fingerprint(self) -> str:
        """Changes when the answers may. As in the reply store, a model is known by its name."""
        import hashlib

        facts = msgspec.json.encode([self.models, self.generation_config], order="sorted")
        return hashlib.sha256(facts).hexdigest()[:16]

    def __repr__(self) -> str:
        return f"ModelSettings({self.public()})"

    def __rich_repr__(self) -> list[tuple[str, Any]]:
        return list(self.public().items())


def model_settings(
    models: Sequence[str] = (),
    api_url: str | None = None,
    api_key: str | None = None,
    concurrency: int | None = None,
    cache: str | os.PathLike[str] | None = None,
    generation_config: Mapping[str, Any] | None = None,
) -> ModelSettings:
    """Settings from these values, and from the environment where they say nothing."""
    given = [models] if isinstance(models, str) else list(models)
    by_kind = _by_kind([os.environ.get("NLSENSE_MODEL", "")]) | _by_kind(given)
    # Other programs read OPENAI_*: with no model named, what they hold is not ours to judge.
    environment: Mapping[str, str] = os.environ if by_kind else {}
    url = _checked_url(api_url or environment.get("OPENAI_BASE_URL", ""))
    if by_kind and not url and not cache:
        raise NlsenseError(
            f"The model {next(iter(by_kind.values()))!r} has no endpoint, and there is no default "
            f"host. Give its API URL, such as {_EXAMPLE_URL}, with --nlsense-api-url (pytest), "
            "--api-url (nlsense) or OPENAI_BASE_URL."
        )
    if concurrency is not None and (type(concurrency) is not int or concurrency < 1):
        raise NlsenseError(f"The concurrency must be a whole number from 1, not {concurrency!r}.")
    if cache and os.path.isdir(cache):
        raise NlsenseError(f"The reply cache must be a file, but {cache} is a folder.")
    config = _checked_config(generation_config or {})
    default = ModelSettings()
    return ModelSettings(
        models=by_kind,
        api_url=url,
        api_key=_checked_key(api_key or environment.get("OPENAI_API_KEY", "")),
        concurrency=concurrency or DEFAULT_CONCURRENCY,
        cache=os.path.abspath(cache) if cache else None,
        timeout=_take_number(config, "timeout", default.timeout, least=0.001),
        retries=int(_take_number(config, "retries", default.retries, least=0)),
        retry_interval=_take_number(config, "retry_interval", default.retry_interval, least=0),
        generation_config=config,
    )


def _by_kind(values: Sequence[str]) -> dict[str, str]:
    models: dict[str, str] = {}
    for entry in (part.strip() for value in values for part in value.split(",")):
        kind, equals, name = entry.partition("=")
        if not equals or not kind.strip().isalpha():
            kind, name = "text", entry
        kind = kind.strip().lower()
        if kind not in KINDS:
            raise NlsenseError(
                f"{kind!r} in {entry!r} is not a kind of model. "
                + did_you_mean(kind, KINDS, "kinds")
            )
        if entry and not name.strip():
            raise NlsenseError(f"{entry!r} names no model. Write {kind}=NAME.")
        if entry:
            models[kind] = name.strip()
    return models


def _checked_url(url: str) -> str | None:
    if not (url := url.strip()):
        return None
    from urllib.parse import urlsplit

    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        sound = False
    if not sound or " " in url or not url.isprintable():
        # Not quoted: it may hold a password, or be a key that was given to the wrong option.
        raise NlsenseError(
            "The API URL must be http:// or https://, a host, and perhaps a port and a path, "
            f"as in {_EXAMPLE_URL}."
        )
    return url


def _checked_key(key: str) -> str | None:
    key = key.strip()
    if not (key.isascii() and key.isprintable()):
        raise NlsenseError(
            "The API key holds a line break or a character that is not ASCII. Copy it again."
        )
    return key or None


def _checked_config(given: Mapping[str, Any]) -> dict[str, Any]:
    try:
        config = msgspec.json.decode(msgspec.json.encode(dict(given)), type=dict[str, Any])
        config |= config.pop("extra_body", None) or {}
    except (TypeError, ValueError, msgspec.MsgspecError) as error:
        raise NlsenseError(
            'The generation config must map names to JSON values, as in {"max_tokens": 64}.'
        ) from error
    if "max_new_tokens" in config:
        config.setdefault("max_tokens", config.pop("max_new_tokens"))
    for name in _NOT_GENERATION:
        if name in config:
            raise NlsenseError(f"The generation config cannot set {name!r}. Leave it out.")
    return config


def _take_number(config: dict[str, Any], name: str, default: float, least: float) -> float:
    """Remove a key that steers the client rather than the model, and give its value."""
    variable = f"NLSENSE_MODEL_{name.upper()}"
    value, origin = config.pop(name, None), f"{name!r} in the generation config"
    if value is None:
        value, origin = os.environ.get(variable) or default, variable
    try:
        if least <= float(value) <= 1e6:
            return float(value)
    except (TypeError, ValueError):
        pass
    raise NlsenseError(f"{origin} must be a number from {least:g} to a million, not {value!r}.")
