import contextlib
import os
import socket
import threading

import pytest
from model_server import ModelServer

from pytest_nlsense.gateway.gateway import Gateway
from pytest_nlsense.gateway.proxy import Proxy
from pytest_nlsense.gateway.settings import model_settings


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    """No model from the developer's shell, and back-off that takes no time."""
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
def open_gateway(stack):
    def open_gateway(url, *, models=("m",), store_dir=None, resume=False, **settings):
        gateway = Gateway(model_settings(models, url, **settings), store_dir, resume)
        return stack.enter_context(gateway)

    return open_gateway


@pytest.fixture
def dead_url(stack):
    """A port that is ours, and on which nothing listens."""
    held = stack.enter_context(socket.socket())
    held.bind(("127.0.0.1", 0))
    return f"http://127.0.0.1:{held.getsockname()[1]}/v1"


@pytest.fixture
def open_proxy(stack, monkeypatch):
    """A proxy on a loopback port, named in the environment as the sandbox would name it."""

    def open_proxy(endpoint, *, repeat=0, max_calls=1000, on_reply=None):
        proxy = Proxy(endpoint, repeat=repeat, max_calls=max_calls, on_reply=on_reply)
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=256))
        address, over = listener.getsockname(), threading.Event()

        def accept():
            while not over.is_set():
                proxy.serve(listener.accept()[0])

        def stop():
            proxy.close()
            over.set()
            socket.create_connection(address).close()
            thread.join()

        thread = threading.Thread(target=accept, daemon=True)
        thread.start()
        stack.callback(stop)
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{address[1]}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", proxy.token)
        return proxy

    return open_proxy


@pytest.fixture
def piqa_dir():
    folder = os.path.join(os.environ.get("NLSENSE_DATA_DIR", ""), "piqa")
    if "NLSENSE_DATA_DIR" not in os.environ or not os.path.isdir(folder):
        pytest.skip("PIQA is not shipped: set NLSENSE_DATA_DIR to a folder that holds piqa/")
    return os.path.abspath(folder)
