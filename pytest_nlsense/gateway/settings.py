"""Parse and validate the model settings from options and the environment."""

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
NO_RESPONSES_API = (
    "The gateway does not support the Responses API, which LangChain picks for some model names "
    "and options. Pass use_responses_api=False to ChatOpenAI, or call chat.completions.create."
)
_EXAMPLE_URL = "http://localhost:11434/v1"
_RESERVED_PARAMS = ("model", "messages", "prompt", "api_key", "extra_headers", "extra_query")
# EvalScope accepts these, but never sends them to an OpenAI-compatible API.
_EVALSCOPE_ONLY = (
    "do_sample", "batch_size", "reasoning_tokens", "reasoning_summary", "reasoning_history",
    "anthropic_cache_control", "anthropic_cache_strategy",
    "height", "width", "num_inference_steps", "guidance_scale",
)  # fmt: skip


class ModelSettings(Struct, frozen=True):
    """Create these with `model_settings`, which validates the values."""

    models: dict[str, str] = {}  # by kind; "text" is the default for the other kinds
    api_url: str | None = None
    api_key: str | None = None
    concurrency: int = DEFAULT_CONCURRENCY
    cache: str | None = None
    generation_config: dict[str, Any] = {}  # overrides every chat and completion request
    timeout: float = 300.0  # seconds for one attempt
    retries: int = 5
    retry_interval: float = 0.25  # the first back-off; it doubles with each retry
    # Names in the generation config that are not sent. They stay in it, and so in the cache's keys
    # and the generation logs, because release 0.1 stored them there.
    unsent: tuple[str, ...] = ()

    @property
    def name(self) -> str | None:
        return self.models.get("text")

    @property
    def configured(self) -> bool:
        return bool(self.models)

    @property
    def public_url(self) -> str | None:
        """Return the URL without its credentials and its query, which may contain a key."""
        if self.api_url is None:
            return None
        from urllib.parse import urlsplit

        parts = urlsplit(self.api_url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    @property
    def authorization(self) -> str | None:
        """Return the Authorization header. Credentials in the URL take priority over the key."""
        from base64 import b64encode
        from urllib.parse import unquote, urlsplit

        url = urlsplit(self.api_url or "")
        if url.username:
            credentials = f"{unquote(url.username)}:{unquote(url.password or '')}"
            return f"Basic {b64encode(credentials.encode()).decode()}"
        return f"Bearer {self.api_key}" if self.api_key else None

    def model_for(self, kind: str) -> str | None:
        return self.models.get(kind, self.name)

    def public(self) -> dict[str, Any]:
        """Return the settings that are safe to write to a report."""
        return {
            "name": self.name,
            "models": dict(self.models),
            "api_url": self.public_url if self.configured else None,
            "concurrency": self.concurrency,
            "cache": self.cache,
            "generation_config": dict(self.generation_config),
        }

    def fingerprint(self) -> str:
        """Hash the settings that affect answers. As in the cache, a name identifies a model."""
        import hashlib

        encoded = msgspec.json.encode([self.models, self.generation_config], order="sorted")
        return hashlib.sha256(encoded).hexdigest()[:16]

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
    """Build settings from these values, with defaults from the environment."""
    given = [models] if isinstance(models, str) else list(models)
    by_kind = _parse_models([os.environ.get("NLSENSE_MODEL", "")]) | _parse_models(given)
    # Other programs also use OPENAI_*, so ignore those variables unless a model is named.
    environment: Mapping[str, str] = os.environ if by_kind else {}
    url = _validate_url(api_url or environment.get("OPENAI_BASE_URL", ""))
    if by_kind and not url and not cache:
        raise NlsenseError(
            f"The model {next(iter(by_kind.values()))!r} has no endpoint, and there is no default "
            f"host. Give its API URL, such as {_EXAMPLE_URL}, with --nlsense-api-url (pytest), "
            "--api-url (nlsense) or OPENAI_BASE_URL."
        )
    if concurrency is not None and (type(concurrency) is not int or concurrency < 1):
        raise NlsenseError(f"The concurrency must be a positive integer, not {concurrency!r}.")
    if cache and os.path.isdir(cache):
        raise NlsenseError(f"The reply cache must be a file, but {cache} is a folder.")
    config = _validate_config(generation_config or {})
    default = ModelSettings()
    return ModelSettings(
        models=by_kind,
        api_url=url,
        api_key=_validate_key(api_key or environment.get("OPENAI_API_KEY", "")),
        concurrency=concurrency or DEFAULT_CONCURRENCY,
        cache=os.path.abspath(cache) if cache else None,
        timeout=_pop_number(config, "timeout", default.timeout, minimum=0.001),
        retries=int(_pop_number(config, "retries", default.retries, minimum=0)),
        retry_interval=_pop_number(config, "retry_interval", default.retry_interval, minimum=0),
        generation_config=config,
        unsent=tuple(name for name in _EVALSCOPE_ONLY if name in (generation_config or ())),
    )


def _parse_models(values: Sequence[str]) -> dict[str, str]:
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


def _validate_url(url: str) -> str | None:
    if not (url := url.strip()):
        return None
    from urllib.parse import urlsplit

    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        valid = False
    if not valid or " " in url or not url.isprintable():
        # Do not quote it: it may contain a password, or be a key passed to the wrong option.
        raise NlsenseError(
            "The API URL must be http:// or https://, a host, and optionally a port and a path, "
            f"as in {_EXAMPLE_URL}."
        )
    return url


def _validate_key(key: str) -> str | None:
    key = key.strip()
    if not (key.isascii() and key.isprintable()):
        raise NlsenseError(
            "The API key contains a line break or a non-ASCII character. Copy it again."
        )
    return key or None


def _validate_config(given: Mapping[str, Any]) -> dict[str, Any]:
    try:
        config = msgspec.json.decode(msgspec.json.encode(dict(given)), type=dict[str, Any])
        config |= config.pop("extra_body", None) or {}
    except (TypeError, ValueError, msgspec.MsgspecError) as error:
        raise NlsenseError(
            'The generation config must map names to JSON values, as in {"max_tokens": 64}.'
        ) from error
    if "max_new_tokens" in config:
        config.setdefault("max_tokens", config.pop("max_new_tokens"))
    for name in _RESERVED_PARAMS:
        if name in config:
            raise NlsenseError(f"The generation config cannot set {name!r}. Leave it out.")
    return config


def _pop_number(config: dict[str, Any], name: str, default: float, minimum: float) -> float:
    """Remove and return a setting that configures the client rather than the model."""
    variable = f"NLSENSE_MODEL_{name.upper()}"
    value, origin = config.pop(name, None), f"{name!r} in the generation config"
    if value is None:
        value, origin = os.environ.get(variable) or default, variable
    try:
        if minimum <= float(value) <= 1e6:
            return float(value)
    except (TypeError, ValueError):
        pass
    raise NlsenseError(f"{origin} must be a number from {minimum:g} to a million, not {value!r}.")
