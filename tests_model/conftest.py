"""A real OpenAI-compatible server, `transformers serve`, with three small models."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest

START_SECONDS = 300


@dataclass(frozen=True)
class RealServer:
    """A server that downloads and loads each model on the first request for it."""

    url: str
    text: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    image: str = "HuggingFaceTB/SmolVLM-256M-Instruct"
    audio: str = "openai/whisper-tiny"


@pytest.fixture(scope="session")
def real_server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[RealServer]:
    program = shutil.which("transformers", path=Path(sys.executable).parent)
    if program is None:
        pytest.fail('transformers is missing: pip install -e ".[model-test]"', pytrace=False)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = tmp_path_factory.mktemp("server") / "server.log"
    # Most CPUs have no fast path for the models' own bfloat16.
    options = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    with log.open("wb") as output:
        server = subprocess.Popen([program, "serve", *options], stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _is_listening(port):
            if server.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"The server did not start:\n{log.read_text()}", pytrace=False)
            time.sleep(0.2)
        yield RealServer(f"http://127.0.0.1:{port}/v1")
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()


@pytest.fixture(autouse=True)
def _no_model_from_the_shell(monkeypatch: pytest.MonkeyPatch) -> None:
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "NLSENSE_MODEL")):
            monkeypatch.delenv(name)


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
