"""Deadlines, the size limit, TLS and HTTP proxies."""

import contextlib
import json
import logging
import shutil
import socketserver
import ssl
import subprocess
import threading
import time

import freezegun
import pytest
from model_server import DROP, completion, user, wait_until

from pytest_nlsense.gateway import transport
from pytest_nlsense.gateway.endpoint import Call, ModelFault

ANSWER = json.dumps(completion("ok").body).encode()
OK = b"HTTP/1.1 200 OK\r\n"
ENDLESS = {
    "header": (OK + b"X-Wait: ", b"."),
    "interim responses": (b"", b"HTTP/1.1 102 Processing\r\n\r\n"),
    "body": (OK + b"Content-Length: 999999\r\n\r\n", b" "),
    "chunks": (OK + b"Transfer-Encoding: chunked\r\n\r\n", b"1\r\n \r\n"),
    "body with no length": (OK + b"\r\n" + ANSWER, b" "),
}


@pytest.fixture
def tls(tmp_path):
    """Return a server's TLS context, whose certificate is `tmp_path/certificate.pem`."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl to make a certificate")
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext"
    command = [*request.split(), "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


@pytest.fixture
def drip(stack):
    """Start a server that sends `start`, and then `piece` every 10 ms until the client leaves."""

    def drip(start, piece, tls=None):
        class Handler(socketserver.BaseRequestHandler):
            def handle(self):
                with contextlib.suppress(OSError):
                    server.received.append(self.request.recv(65536))
                    self.request.sendall(start)
                    while True:
                        time.sleep(0.01)
                        self.request.sendall(piece)
                server.disconnected.set()

        server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)
        server.daemon_threads = True
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.received, server.disconnected = [], threading.Event()
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_address[1]}/v1"
        stack.enter_context(server)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        stack.callback(server.shutdown)
        return server

    return drip


def submit(gateway):
    return gateway.submit(Call("chat/completions", {"messages": user("q")}))


@pytest.mark.parametrize("response", ENDLESS.values(), ids=ENDLESS)
def test_a_response_that_never_ends_times_out(drip, open_gateway, response):
    server = drip(*response)
    gateway = open_gateway(server.url, generation_config={"timeout": 0.3, "retries": 0})
    assert "no reply within 0.3 s" in submit(gateway).result(30).fault
    assert server.disconnected.wait(30)


def test_the_timeout_holds_when_time_is_frozen(drip, open_gateway):
    server = drip(*ENDLESS["header"])
    with freezegun.freeze_time("2001-02-03"):
        gateway = open_gateway(server.url, generation_config={"timeout": 0.3, "retries": 0})
        assert "no reply within 0.3 s" in submit(gateway).result(30).fault


def test_headers_that_never_end_time_out_over_tls(drip, open_gateway, tls, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate.pem"))
    server = drip(*ENDLESS["header"], tls)
    gateway = open_gateway(server.url, generation_config={"timeout": 0.5, "retries": 0})
    assert "no reply within 0.5 s" in submit(gateway).result(30).fault


def test_each_request_on_a_connection_gets_a_new_deadline(serve, open_gateway):
    server = serve(delay=0.4)
    gateway = open_gateway(server.url, generation_config={"timeout": 1.5, "retries": 0})
    assert [gateway.chat(user(text)).text for text in "abcde"] == ["ok"] * 5
    assert server.connections == 1


def test_closing_disconnects_a_request_in_flight(drip, open_gateway):
    server = drip(*ENDLESS["header"])
    gateway = open_gateway(server.url)
    submit(gateway)
    wait_until(lambda: server.received)
    gateway.close()
    assert server.disconnected.wait(30)


def test_a_response_is_limited_in_size(drip, open_gateway, monkeypatch):
    monkeypatch.setattr(transport, "MAX_RESPONSE_SIZE", 2**20)
    gateway = open_gateway(drip(OK + b"\r\n", b" " * 2**18).url, generation_config={"retries": 0})
    assert "a reply of more than 1 MiB" in submit(gateway).result(30).fault


def test_a_connection_closed_as_it_is_reused_costs_no_retry(serve, open_gateway):
    gateway = open_gateway(serve(["one", DROP, "two"]).url, generation_config={"retries": 0})
    assert [gateway.chat(user(text)).text for text in "ab"] == ["one", "two"]


def test_no_secret_is_logged(serve, open_gateway, caplog):
    caplog.set_level(logging.DEBUG)
    open_gateway(f"{serve().url}?key=secret-1", api_key="secret-2").chat(user("q"))
    assert caplog.records
    assert "secret" not in caplog.text


def test_https_verifies_the_certificate(serve, open_gateway, tls, tmp_path, monkeypatch):
    server = serve(tls=tls)
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    with pytest.raises(ModelFault, match="CERTIFICATE_VERIFY_FAILED"):
        open_gateway(server.url).chat(user("q"))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate.pem"))
    gateway = open_gateway(server.url, generation_config={"retries": 0})
    assert gateway.chat(user("one")).text == "ok"
    server.close_connections()
    assert gateway.chat(user("two")).text == "ok"


def test_an_http_proxy_is_used_except_for_loopback(serve, open_gateway, monkeypatch):
    proxy, local = serve("by proxy", prefix="http://model.invalid/v1"), serve("direct")
    monkeypatch.setenv("HTTP_PROXY", proxy.origin.replace("//", "//me:pw@"))
    assert open_gateway("http://model.invalid/v1").chat(user("q")).text == "by proxy"
    assert proxy.requests[0].headers["proxy-authorization"] == "Basic bWU6cHc="
    assert open_gateway(local.url).chat(user("q")).text == "direct"


def test_https_is_tunnelled_through_an_http_proxy(drip, open_gateway, monkeypatch):
    proxy = drip(b"HTTP/1.1 407 Who Are You\r\nContent-Length: 0\r\n\r\n", b" ")
    address = proxy.url.removeprefix("http://").removesuffix("/v1")
    monkeypatch.setenv("HTTPS_PROXY", f"me:pw@{address}")
    fault = submit(open_gateway("https://model.invalid/v1", api_key="the-key")).result(30).fault
    assert f"no connection through the proxy {address} (407 Who Are You)" in fault
    assert proxy.received[0].startswith(b"CONNECT model.invalid:443 ")
    assert b"Basic bWU6cHc=" in proxy.received[0]
    assert b"the-key" not in proxy.received[0]


def test_a_socks_proxy_is_refused_with_advice(open_gateway, dead_url, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", dead_url.replace("http", "socks5"))
    with pytest.raises(ModelFault, match=r"http://HOST:PORT\. Change HTTP_PROXY"):
        open_gateway("http://model.invalid/v1").chat(user("q"))
