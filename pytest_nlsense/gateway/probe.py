"""Build a probe: a request so plain that a working endpoint has no reason to reject it."""

import io
import math
import wave
from base64 import b64encode
from typing import Any

from pytest_nlsense.gateway.endpoint import Call, Upload

PROMPT = "Reply with the word OK."
_MAX_TOKENS = 256  # some reasoning models return an error if they have no room to think


def probe_for(call: Call) -> Call:
    """Return a probe with the route and the kind of input of `call`, and nothing else of it."""
    if call.route == "embeddings":
        return Call(call.route, {"input": PROMPT})
    if call.route == "audio/transcriptions":
        return Call(call.route, {}, upload=Upload("audio.wav", _tone()))
    if call.route == "completions":
        return Call(call.route, {"prompt": PROMPT, "max_tokens": _MAX_TOKENS})
    content: Any = PROMPT
    if call.kind != "text":
        content = [{"type": "text", "text": PROMPT}, _media_part(call.kind)]
    messages = [{"role": "user", "content": content}]
    return Call(call.route, {"messages": messages, "max_tokens": _MAX_TOKENS})


def _media_part(kind: str) -> dict[str, Any]:
    if kind == "audio":
        audio = {"data": b64encode(_tone()).decode(), "format": "wav"}
        return {"type": "input_audio", "input_audio": audio}
    from PIL import Image

    file = io.BytesIO()
    Image.new("RGB", (224, 224), "gray").save(file, "png")
    url = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    return {"type": "image_url", "image_url": {"url": url}}


def _tone() -> bytes:
    """Return a WAV file with one second of a 400 Hz tone."""
    samples = (round(8000 * math.sin(math.tau * n / 40)) for n in range(40))
    period = b"".join(sample.to_bytes(2, "little", signed=True) for sample in samples)
    file = io.BytesIO()
    with wave.open(file, "wb") as clip:
        clip.setparams((1, 2, 16_000, 0, "NONE", ""))
        clip.writeframes(period * 400)
    return file.getvalue()
