"""What passes between a proxy and the gateway, in one process or across two."""

from typing import TYPE_CHECKING, Any, Literal, Protocol

from msgspec import Struct

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.settings import Kind, ModelSettings

if TYPE_CHECKING:
    from concurrent.futures import Future

Route = Literal["chat/completions", "completions", "embeddings", "audio/transcriptions"]
JSON = "application/json"
_PART_KINDS: dict[str, Kind] = {"image_url": "image", "input_audio": "audio"}


class ModelFault(NlsenseError):
    """The endpoint is at fault, and asking again will not help."""


class ModelRefusal(NlsenseError):
    """The endpoint works, but will not take this request (a 400)."""


class Upload(Struct, frozen=True):
    name: str
    data: bytes


class Call(Struct, frozen=True):
    """A request to a model, less the model's name and whether to stream."""

    route: Route
    params: dict[str, Any]
    repeat: int = 0
    upload: Upload | None = None

    @property
    def kind(self) -> Kind:
        """The kind of model that it needs."""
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


class Reply(Struct, frozen=True):
    """An answer, a refusal (status 4xx), or with `fault` or `unconfigured` the lack of either."""

    status: int = 200
    body: bytes = b""
    content_type: str = JSON
    prompt_tokens: int = 0
    completion_tokens: int = 0
    stored: bool = False
    fault: str | None = None
    unconfigured: bool = False


class Endpoint(Protocol):
    """The gateway, or a worker's line to it."""

    settings: ModelSettings

    def submit(self, call: Call) -> "Future[Reply]":
        """Never raises: a fault is a reply. Cancel the future to drop a call that still waits."""

    def close(self) -> None: ...


def settle(future: "Future[Reply]", reply: Reply) -> None:
    """Give `future` its reply, unless its caller has left."""
    from concurrent.futures import InvalidStateError

    try:
        future.set_result(reply)
    except InvalidStateError:
        return
