"""Apply the run's generation config to a call, and translate EvalScope's names in it."""

from typing import Any

from msgspec.structs import replace

from pytest_nlsense.gateway.endpoint import Call
from pytest_nlsense.gateway.settings import ModelSettings


def apply_config(call: Call, settings: ModelSettings) -> Call:
    """Override the parameters of a chat or completion request. A null removes one."""
    config = _translate(settings.generation_config)
    if not config or not call.route.endswith("completions"):
        return call
    params = call.params | config
    if "max_tokens" in config or "max_completion_tokens" in config:
        for name in {"max_tokens", "max_completion_tokens"} - config.keys():
            params.pop(name, None)
    if params.get("stream"):
        params.setdefault("stream_options", {"include_usage": True})
    return replace(call, params={name: v for name, v in params.items() if v is not None})


def _translate(config: dict[str, Any]) -> dict[str, Any]:
    config = dict(config)
    if "stop_seqs" in config:
        config.setdefault("stop", config.pop("stop_seqs"))
    if isinstance(schema := config.get("response_schema"), dict) and "json_schema" in schema:
        del config["response_schema"]
        schema = {"schema" if name == "json_schema" else name: v for name, v in schema.items()}
        config.setdefault("response_format", {"type": "json_schema", "json_schema": schema})
    return config
