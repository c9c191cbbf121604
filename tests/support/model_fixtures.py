"""Fixtures shared by the gateway tests and the evaluation tests."""

import contextlib
import os
import socket

import pytest
from model_server import ModelServer


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    """Ignore the shell's model and proxy settings, and make back-off nearly instant."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "NLSENSE_MODEL")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("NLSENSE_MODEL_RETRY_INTERVAL", "0.005")


@pytest.fixture
def stack():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(stack):
    return lambda *script, **options: stack.enter_context(ModelServer(*script, **options))


@pytest.fixture
def dead_url(stack):
    """Reserve a port on which nothing listens, and return its URL."""
    held = stack.enter_context(socket.socket())
    held.bind(("127.0.0.1", 0))
    return f"http://127.0.0.1:{held.getsockname()[1]}/v1"
