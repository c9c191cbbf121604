"""`chainstream.llm`: build prompts and query a model through the gateway."""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from pytest_nlsense.runtime.buffer import Buffer
from pytest_nlsense.runtime.llm_http import ModelError, Request, post_all
from pytest_nlsense.runtime.reasoning import without_reasoning

__all__ = ["Model", "ModelError", "get_model", "make_prompt"]

Messages = list[dict[str, Any]]
_KINDS = ("text", "image", "audio")
_LOSSLESS_PIXELS = 2**20  # a larger image goes as JPEG, since endpoints limit a request's size


class Model:
    """A model handle. The run chooses the actual model from the prompt's content."""

    def __init__(self, kinds: tuple[str, ...]) -> None:
        self.kinds = kinds
        self.prompt_tokens = self.completion_tokens = 0  # the totals of this handle's replies

    def query(self, prompt: Any) -> str:
        """Return the reply to a string or to `make_prompt`'s messages, without reasoning."""
        reply: str = self.query_many([prompt])[0]
        return reply

    def query_many(self, prompts: Iterable[Any], *, return_exceptions: bool = False) -> list[Any]:
        """Return the replies in order. With `return_exceptions`, return errors in place."""
        if isinstance(prompts, str):
            raise TypeError("query_many takes a list of prompts. For one prompt, use query.")
        replies: list[Any] = []
        for reply in post_all(map(_chat_request, prompts)):
            if not isinstance(reply, ModelError):
                self._count_tokens(reply.get("usage"))
                replies.append(without_reasoning(reply["choices"][0]["message"]["content"] or ""))
            elif return_exceptions:
                replies.append(reply)
            else:
                raise reply
        return replies

    def _count_tokens(self, usage: object) -> None:
        for name in ("prompt_tokens", "completion_tokens"):
            if isinstance(usage, dict) and isinstance(tokens := usage.get(name), int):
                setattr(self, name, getattr(self, name) + tokens)


def get_model(
    kinds: str | Iterable[str] = "text", *, llm_type: str | Iterable[str] | None = None
) -> Model:
    """Return a model handle. `llm_type` is ChainStream's name for `kinds`."""
    kinds = kinds if llm_type is None else llm_type
    names = tuple(str(kind).lower() for kind in ([kinds] if isinstance(kinds, str) else kinds))
    for name in names:
        if name not in _KINDS:
            raise ValueError(f"get_model takes 'text', 'image', 'audio' or a list, not {name!r}.")
    return Model(names)


def make_prompt(*parts: Any, system_prompt: str | None = None) -> Messages:
    """Build chat messages with a content part for each string, dict, image or audio file."""
    system = [{"role": "system", "content": system_prompt}] if system_prompt else []
    return [*system, {"role": "user", "content": [_content(part) for part in _flatten(parts)]}]


def _flatten(parts: Iterable[Any]) -> Iterator[Any]:
    for part in parts:
        if isinstance(part, list | tuple | Buffer):
            yield from _flatten(part)
        else:
            yield part


def _content(part: Any) -> dict[str, Any]:
    pillow = sys.modules.get("PIL.Image")  # an agent that has an image has imported it
    if pillow and isinstance(part, pillow.Image):
        return {"type": "image_url", "image_url": {"url": _data_url(part)}}
    text = str(part)
    if text[-4:].lower() == ".wav" and os.path.isfile(text):
        text = _transcript(text)
    return {"type": "text", "text": text}


def _data_url(image: Any) -> str:
    from binascii import b2a_base64

    kind = "png" if image.width * image.height <= _LOSSLESS_PIXELS else "jpeg"
    if image.mode != "RGB" and (kind == "jpeg" or image.mode != "RGBA"):
        image = image.convert("RGB")
    file = io.BytesIO()
    image.save(file, kind, quality=90)
    return f"data:image/{kind};base64,{b2a_base64(file.getvalue(), newline=False).decode()}"


def _transcript(path: str) -> str:
    boundary = os.urandom(16).hex()
    with open(path, "rb") as file:
        audio = file.read()
    head = (
        f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="audio.wav"\r\n'
        "Content-Type: audio/wav\r\n\r\n"
    )
    body = head.encode() + audio + f"\r\n--{boundary}--\r\n".encode()
    request = Request("audio/transcriptions", f"multipart/form-data; boundary={boundary}", body)
    (reply,) = post_all([request])
    if isinstance(reply, ModelError):
        raise reply
    return str(reply["text"]).strip()


def _chat_request(prompt: Any) -> Request:
    messages = prompt if _are_messages(prompt) else make_prompt(prompt)
    body = {"messages": [_plain(message) for message in messages], "temperature": 0}
    text = json.dumps(body, ensure_ascii=False)
    return Request("chat/completions", "application/json", text.encode(errors="replace"))


def _are_messages(prompt: Any) -> bool:
    return (
        isinstance(prompt, list)
        and bool(prompt)
        and all(isinstance(entry, dict) and {"role", "content"} <= entry.keys() for entry in prompt)
    )


def _plain(message: dict[str, Any]) -> dict[str, Any]:
    """Join text-only content into one string, since many endpoints accept nothing else."""
    parts = message["content"]
    if isinstance(parts, list) and all(
        isinstance(part, dict) and part.get("type") == "text" for part in parts
    ):
        return message | {"content": "\n".join(part["text"] for part in parts)}
    return message
