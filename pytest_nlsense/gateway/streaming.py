"""Convert between complete replies and streams of server-sent events (SSE).

The reply cache holds complete replies. So a stream from the model is joined into one, and an
agent that asks for a stream gets one made from it.
"""

from typing import Any, Literal

import msgspec

from pytest_nlsense.gateway.endpoint import JSON, Call, Reply

Streaming = Literal["plain", "with usage"] | None
# A delta repeats these fields in full. Other text fields arrive in pieces.
_REPEATED_FIELDS = {"role", "id", "type", "finish_reason"}


def split_into_events(call: Call, reply: Reply, streaming: Streaming) -> bytes:
    """Encode `reply` as a stream of server-sent events."""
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


def _chunks(call: Call, payload: dict[str, Any], streaming: Streaming) -> list[dict[str, Any]]:
    choices, usage = payload.pop("choices"), payload.pop("usage", None)
    if call.route == "chat/completions":
        payload["object"] = "chat.completion.chunk"
        choices = [piece for choice in choices for piece in _deltas(choice)]
    chunks = [payload | {"choices": [choice]} for choice in choices]
    if streaming == "with usage" and usage:
        chunks.append(payload | {"choices": [], "usage": usage})
    return chunks


def _deltas(choice: dict[str, Any]) -> list[dict[str, Any]]:
    delta = choice.pop("message")
    for index, tool_call in enumerate(delta.get("tool_calls") or ()):
        tool_call["index"] = index
    last = {"index": choice["index"], "delta": {}, "finish_reason": choice["finish_reason"]}
    return [choice | {"delta": delta, "finish_reason": None}, last]


def join_events(stream: bytes) -> dict[str, Any]:
    """Join a stream into one reply, or return its error. Raises ValueError if it is truncated."""
    payload: dict[str, Any] = {}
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
            _merge(choices.setdefault(piece.get("index") or 0, {}), piece)
        payload |= {name: value for name, value in event.items() if value is not None}
    if not done and not any(choice.get("finish_reason") for choice in choices.values()):
        raise ValueError("the stream is truncated")
    for choice in choices.values():
        if "delta" in choice:
            choice["message"] = choice.pop("delta")
            payload["object"] = "chat.completion"
    return payload | {"choices": [choices[index] for index in sorted(choices)]}


def _merge(total: dict[str, Any], piece: dict[str, Any]) -> None:
    for name, value in piece.items():
        if value is None:
            continue
        if isinstance(value, dict):
            _merge(total.setdefault(name, {}), value)
        elif name == "tool_calls":
            calls = total.setdefault(name, [])
            for part in value:
                index = part.pop("index", len(calls))
                if index >= len(calls):
                    calls.append({})
                _merge(calls[min(index, len(calls) - 1)], part)
        elif name not in total or not isinstance(value, str | list):
            total[name] = value
        else:
            total[name] = value or total[name] if name in _REPEATED_FIELDS else total[name] + value
