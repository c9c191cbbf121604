"""Streamed replies. The store holds whole ones, so a stream is joined on its way in, and made
anew for an agent that asks for one."""

from typing import Any

import msgspec

from pytest_nlsense.gateway.endpoint import JSON, Call, Reply
from pytest_nlsense.gateway.parse_request import Streaming

# In a delta these come whole, perhaps again and again. Other text comes in pieces.
_WHOLE = {"role", "id", "type", "finish_reason"}


def to_events(call: Call, reply: Reply, streaming: Streaming) -> bytes:
    """The server-sent events that add up to `reply`."""
    if call.route == "audio/transcriptions":
        is_json = reply.content_type == JSON
        text = msgspec.json.decode(reply.body)["text"] if is_json else reply.body.decode()
        events = [
            {"type": "transcript.text.delta", "delta": text},
            {"type": "transcript.text.done", "text": text},
        ]
    else:
        events = _chunks(call, msgspec.json.decode(reply.body), streaming)
    lines = [*map(msgspec.json.encode, events), b"[DONE]"]
    return b"".join(b"data: %b\n\n" % line for line in lines)


def _chunks(call: Call, whole: dict[str, Any], streaming: Streaming) -> list[dict[str, Any]]:
    choices, usage = whole.pop("choices"), whole.pop("usage", None)
    if call.route == "chat/completions":
        whole["object"] = "chat.completion.chunk"
        choices = [piece for choice in choices for piece in _deltas(choice)]
    chunks = [whole | {"choices": [choice]} for choice in choices]
    if streaming == "with usage" and usage:
        chunks.append(whole | {"choices": [], "usage": usage})
    return chunks


def _deltas(choice: dict[str, Any]) -> list[dict[str, Any]]:
    delta = choice.pop("message")
    for index, tool_call in enumerate(delta.get("tool_calls") or ()):
        tool_call["index"] = index
    last = {"index": choice["index"], "delta": {}, "finish_reason": choice["finish_reason"]}
    return [choice | {"delta": delta, "finish_reason": None}, last]


def from_events(stream: bytes) -> dict[str, Any]:
    """The whole reply that a stream adds up to, or its error. ValueError if it was cut short."""
    whole: dict[str, Any] = {}
    choices: dict[int, dict[str, Any]] = {}
    done = False
    for line in stream.splitlines():
        if not line.startswith(b"data:") or not (data := line[5:].strip()):
            continue
        if done := data == b"[DONE]":
            break
        event = msgspec.json.decode(data, type=dict[str, Any])
        if event.get("error"):
            return event
        for piece in event.pop("choices", None) or ():
            _add(choices.setdefault(piece.get("index") or 0, {}), piece)
        whole |= {name: value for name, value in event.items() if value is not None}
    if not done and not any(choice.get("finish_reason") for choice in choices.values()):
        raise ValueError("the stream was cut short")
    for choice in choices.values():
        if "delta" in choice:
            choice["message"] = choice.pop("delta")
            whole["object"] = "chat.completion"
    return whole | {"choices": [choices[index] for index in sorted(choices)]}


def _add(total: dict[str, Any], piece: dict[str, Any]) -> None:
    for name, value in piece.items():
        if value is None:
            continue
        if isinstance(value, dict):
            _add(total.setdefault(name, {}), value)
        elif name == "tool_calls":
            calls = total.setdefault(name, [])
            for part in value:
                index = part.pop("index", len(calls))
                if index >= len(calls):
                    calls.append({})
                _add(calls[min(index, len(calls) - 1)], part)
        elif name not in total or not isinstance(value, str | list):
            total[name] = value
        else:
            total[name] = value or total[name] if name in _WHOLE else total[name] + value
