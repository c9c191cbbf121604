import socket
import threading

import pytest
from model_fixtures import dead_url, plain_environment, serve, stack  # noqa: F401

from pytest_nlsense.gateway.gateway import Gateway
from pytest_nlsense.gateway.proxy import Proxy
from pytest_nlsense.gateway.settings import model_settings


@pytest.fixture
def open_gateway(stack):  # noqa: F811
    def open_gateway(url, *, models=("m",), store_dir=None, resume=False, **settings):
        gateway = Gateway(model_settings(models, url, **settings), store_dir, resume)
        return stack.enter_context(gateway)

    return open_gateway


@pytest.fixture
def open_proxy(stack, monkeypatch):  # noqa: F811
    """Serve a proxy on a loopback port, and set the environment as the sandbox does."""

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
