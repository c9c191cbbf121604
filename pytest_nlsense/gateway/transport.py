"""Keep-alive HTTP to the endpoint. `http.client` costs a third of what httpx does for a request."""

import contextlib
import http.client
import os
import socket
import threading
import time
from base64 import b64encode
from typing import TYPE_CHECKING
from urllib.parse import SplitResult, quote, unquote, urlsplit

from msgspec import Struct

from pytest_nlsense import __version__
from pytest_nlsense.gateway.endpoint import JSON, ModelFault
from pytest_nlsense.gateway.settings import ModelSettings

if TYPE_CHECKING:
    import ssl

CONNECT_TIMEOUT = 4.0
MAX_REPLY = 64 * 2**20


class Response(Struct, frozen=True):
    status: int
    headers: dict[str, str]  # names in lower case
    body: bytes


class NoResponse(Exception):
    """The message says why."""


class TimedOut(NoResponse):
    """The endpoint took the request, and too long over it."""


class NoConnection(NoResponse):
    """Nothing took the connection."""


class Transport:
    """Thread-safe: each request takes a connection of its own from a pool."""

    def __init__(self, settings: ModelSettings) -> None:
        self._url = urlsplit(settings.api_url or "")
        self._timeout = settings.timeout
        self._proxy = _proxy_for(self._url)
        self._tls = _tls_context() if self._url.scheme == "https" else None
        self._headers = {"Accept": JSON, "User-Agent": f"pytest-nlsense/{__version__}"}
        if self._url.username:
            self._headers["Authorization"] = basic_authorization(self._url)
        elif settings.api_key:
            self._headers["Authorization"] = f"Bearer {settings.api_key}"
        self._origin = ""
        self._proxy_headers = {}
        if self._proxy and self._proxy.username:
            self._proxy_headers["Proxy-Authorization"] = basic_authorization(self._proxy)
        if self._proxy and not self._tls:
            self._origin = f"http://{self._url.netloc.rpartition('@')[2]}"
            self._headers |= self._proxy_headers
        self._lock = threading.Lock()
        self._idle: list[http.client.HTTPConnection] = []
        self._busy: set[socket.socket] = set()
        self._closed = False

    def post(self, path: str, content_type: str, body: bytes) -> Response:
        query = f"?{self._url.query}" if self._url.query else ""
        target = self._origin + quote(path + query, safe="%/:=&?~+!$,;'@()*[]")
        headers = self._headers | {"Content-Type": content_type}
        with self._lock:
            idle = self._idle.pop() if self._idle else None
        try:
            if idle:
                try:
                    return self._exchange(idle, target, headers, body)
                except OSError as error:
                    # Servers close idle connections without notice: that is no fault.
                    if isinstance(error, TimeoutError):
                        raise
            return self._exchange(self._connect(), target, headers, body)
        except TimeoutError:
            raise TimedOut(f"no reply within {self._timeout:g} s") from None
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise NoResponse(f"the connection was dropped ({type(error).__name__})") from None

    def close(self) -> None:
        """Also ends the requests in flight."""
        with self._lock:
            self._closed = True
            while self._idle:
                self._idle.pop().close()
            for sock in self._busy:
                with contextlib.suppress(OSError):
                    socket.socket.shutdown(sock, socket.SHUT_RDWR)  # beneath TLS, if any

    def _connect(self) -> http.client.HTTPConnection:
        if self._closed:
            raise NoConnection("the run is over")
        peer = self._proxy or self._url
        host, port = peer.hostname or "", peer.port or _default_port(peer)
        connection: http.client.HTTPConnection
        if self._tls:
            connection = http.client.HTTPSConnection(
                host, port, timeout=CONNECT_TIMEOUT, context=self._tls
            )
            if self._proxy:
                far = self._url.hostname or "", self._url.port or 443
                connection.set_tunnel(*far, self._proxy_headers)
        else:
            connection = http.client.HTTPConnection(host, port, timeout=CONNECT_TIMEOUT)
        try:
            connection.connect()
        except (OSError, http.client.HTTPException) as error:
            connection.close()
            way = f" through the proxy {host}:{port}" if self._proxy else ""
            cause = getattr(error, "strerror", None) or error
            raise NoConnection(f"no connection{way} ({cause})") from None
        connection.sock.settimeout(self._timeout)
        return connection

    def _exchange(
        self,
        connection: http.client.HTTPConnection,
        target: str,
        headers: dict[str, str],
        body: bytes,
    ) -> Response:
        sock, reusable = connection.sock, False
        with self._lock:
            self._busy.add(sock)
        try:
            deadline = time.monotonic() + self._timeout
            # A server may refuse a large request, and hang up, before it has read it all.
            with contextlib.suppress(BrokenPipeError, ConnectionResetError):
                connection.request("POST", target, body, headers)
            with connection.getresponse() as response:
                data = _read(response, deadline)
            reusable = not response.will_close
            names = {name.lower(): value for name, value in response.headers.raw_items()}
            return Response(response.status, names, data)
        finally:
            with self._lock:
                self._busy.discard(sock)
                if reusable and not self._closed:
                    self._idle.append(connection)
                else:
                    connection.close()


def basic_authorization(url: SplitResult) -> str:
    credentials = f"{unquote(url.username or '')}:{unquote(url.password or '')}"
    return f"Basic {b64encode(credentials.encode()).decode()}"


def _read(response: http.client.HTTPResponse, deadline: float) -> bytes:
    """The body. The deadline ends one that trickles, as from a server that pads while it waits."""
    body = bytearray()
    while piece := response.read1(2**16):
        body += piece
        if len(body) > MAX_REPLY:
            raise NoResponse(f"a reply of more than {MAX_REPLY // 2**20} MiB")
        if time.monotonic() > deadline:
            raise TimeoutError
    if response.length:
        raise http.client.IncompleteRead(b"", response.length)
    return bytes(body)


def _default_port(url: SplitResult) -> int:
    return 443 if url.scheme == "https" else 80


def _proxy_for(url: SplitResult) -> SplitResult | None:
    host = url.hostname or ""
    if host in ("localhost", "::1") or (host[:4] == "127." and host.replace(".", "").isdecimal()):
        return None
    from urllib.request import getproxies, proxy_bypass

    proxies = getproxies()
    address = proxies.get(url.scheme) or proxies.get("all")
    if not address or proxy_bypass(url.netloc.rpartition("@")[2]):
        return None
    with contextlib.suppress(ValueError):
        proxy = urlsplit(address if "://" in address else f"http://{address}")
        if proxy.scheme == "http" and proxy.hostname and proxy.port != 0:
            return proxy
    raise ModelFault(
        f"The proxy for {host} is not of the form http://HOST:PORT. "
        f"Change {url.scheme.upper()}_PROXY, or add {host} to NO_PROXY."
    )


def _tls_context() -> "ssl.SSLContext":
    import ssl

    context = ssl.create_default_context()
    if not (os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")):
        import certifi  # some builds of Python come with no certificates

        context.load_verify_locations(certifi.where())
    return context
