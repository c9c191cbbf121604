"""The interface between a proxy and the gateway: calls, replies and their exceptions."""

from typing import TYPE_CHECKING, Any, Literal, Protocol

import msgspec
from msgspec import Struct

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.finish_reasons import Ending, ending_of
from pytest_nlsense.gateway.prompt_size import seems_truncated
from pytest_nlsense.gateway.settings import Kind, ModelSettings
from pytest_nlsense.result import Usage

if TYPE_CHECKING:
    from concurrent.futures import Future

Route = Literal["chat/completions", "completions", "embeddings", "audio/transcriptions"]
JSON = "application/json"
GATEWAY_CLOSED = "The gateway has been closed."
_PART_KINDS: dict[str, Kind] = {"image_url": "image", "input_audio": "audio"}


class ModelFault(NlsenseError):
    """The model API failed, and retrying will not help."""


class ModelRefusal(NlsenseError):
    """The model API works, but rejected this request, as with a 400."""


class Upload(Struct, frozen=True):
    name: str
    data: bytes


class Call(Struct, frozen=True):
    """A request to a model, without the model's name or the streaming options."""

    route: Route
    params: dict[str, Any]
    repeat: int = 0
    upload: Upload | None = None

    @property
    def kind(self) -> Kind:
        """Return the kind of model that this call needs."""
        if self.route == "embeddings":
            return "embedding"
        if self.route == "audio/transcriptions":
            return "audio"
        messages = self.params.get("messages")
        for message in messages if isinstance(messages, list) else ():
            parts = message.get("content") if isinstance(message, dict) else None
            for part in parts if isinstance(parts, list) else ():
                if isinstance(part, dict) and (kind := _PART_KINDS.get(str(part.get("type")))):
                    return kind
        return "text"


class _Choice(Struct):
    finish_reason: Any = None


class _Choices(Struct):
    choices: list[_Choice] = []


class Reply(Struct, frozen=True):
    """An answer or a refusal (status 4xx). If `fault` or `unconfigured` is set, it is neither."""

    status: int = 200
    body: bytes = b""
    content_type: str = JSON
    prompt_tokens: int = 0
    completion_tokens: int = 0
    stored: bool = False  # it came from the cache, or from an identical call in flight
    fault: str | None = None
    outage: bool = False  # a fault after which no reply can come from the endpoint or a store
    unconfigured: bool = False
    seconds: float | None = None  # how long the endpoint took; None if it was not asked

    def endings(self) -> list[Ending]:
        """Return how each choice of an answer ended."""
        try:
            choices = msgspec.json.decode(self.body, type=_Choices).choices
        except (msgspec.DecodeError, ValueError):  # a transcript in plain text
            return []
        return [ending_of(choice.finish_reason) for choice in choices]

    def usage(self, call: Call) -> Usage:
        """Return the usage of this one answer to `call`, or refusal of it."""
        if self.status != 200:
            return Usage(1, int(self.stored), refused=1)
        endings = self.endings()
        return Usage(
            calls=1,
            stored=int(self.stored),
            prompt_tokens=self.prompt_tokens,
            completion_tokens=self.completion_tokens,
            # The reply cache stores a missing count as 0, which no real count is.
            unknown=int(not self.prompt_tokens or (bool(endings) and not self.completion_tokens)),
            truncated=int("length" in endings),
            truncated_prompts=int(seems_truncated(call.params, self.prompt_tokens)),
        )


class Endpoint(Protocol):
    """The gateway, or an xdist worker's relay to it."""

    settings: ModelSettings

    def submit(self, call: Call) -> "Future[Reply]":
        """Queue a call, which can be cancelled until it is sent. Faults are returned as replies."""

    def close(self) -> None: ...


def resolve(future: "Future[Reply]", reply: Reply) -> None:
    """Set the result of `future`, unless it is already done or cancelled."""
    from concurrent.futures import InvalidStateError

    try:
        future.set_result(reply)
    except InvalidStateError:
        return
