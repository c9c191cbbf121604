"""Send HTTP requests to the model API with httpx, under one deadline and a size limit."""

import contextlib
import io
import os
import socket
import ssl
import threading
from typing import Any
from urllib.parse import SplitResult, urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
import msgspec
from msgspec import Struct

from pytest_nlsense import __version__, real_time
from pytest_nlsense.gateway.endpoint import JSON, ModelFault, Upload
from pytest_nlsense.gateway.settings import ModelSettings

CONNECT_TIMEOUT = 4.0
MAX_RESPONSE_SIZE = 64 * 2**20


class ApiResponse(Struct, frozen=True):
    status: int
    headers: dict[str, str]  # names in lower case
    body: bytes


class NoResponse(Exception):
    """The request got no complete response. The message says why."""


class TimedOut(NoResponse):
    """The endpoint accepted the connection, but did not finish its response in time."""


class NoConnection(NoResponse):
    """No connection could be opened."""


class _Connection:
    """A keep-alive connection that another thread can abort.

    It uses httpx's transport directly, because `httpx.Client` logs each URL, which may contain
    a key, and because a pool shared by all threads scans every connection on every request.
    """

    def __init__(self, tls: ssl.SSLContext, proxy: httpx.Proxy | None) -> None:
        limits = httpx.Limits(keepalive_expiry=None)
        self._http = httpx.HTTPTransport(verify=tls, proxy=proxy, limits=limits)
        self._socket: socket.socket | None = None
        self.aborted = False

    def send(self, request: httpx.Request) -> ApiResponse:
        request.extensions["trace"] = self._trace
        earlier = self._socket
        try:
            response = self._http.handle_request(request)
        except (httpx.ReadError, httpx.RemoteProtocolError):
            if self.aborted or self._socket is not earlier:
                raise
            # A server may close an idle connection just as it is reused. Open a new one.
            response = self._http.handle_request(request)
        with contextlib.closing(response):
            body = io.BytesIO()
            for chunk in response.iter_raw():
                body.write(chunk)
                if body.tell() > MAX_RESPONSE_SIZE:
                    raise NoResponse(f"a reply of more than {MAX_RESPONSE_SIZE // 2**20} MiB")
        if self.aborted:  # with no Content-Length, an aborted body looks complete
            raise httpx.ReadError("aborted")
        return ApiResponse(response.status_code, dict(response.headers.items()), body.getvalue())

    def abort(self) -> None:
        self.aborted = True
        if self._socket:
            with contextlib.suppress(OSError):
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)  # below TLS, if any

    def close(self) -> None:
        self._http.close()

    def _trace(self, event: str, info: dict[str, Any]) -> None:
        """Note each socket that httpx opens."""
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            self._socket = info["return_value"].get_extra_info("socket")
            if self.aborted:
                self.abort()


class Transport:
    """A thread-safe pool of connections to the model API.

    httpx's timeouts apply to each read, so a response that trickles in would never time out.
    A watchdog thread therefore aborts any request that passes its deadline.
    """

    def __init__(self, settings: ModelSettings) -> None:
        self._url = urlsplit(settings.api_url or "")
        self._timeout = settings.timeout
        self._timeouts = httpx.Timeout(settings.timeout, connect=CONNECT_TIMEOUT).as_dict()
        self._proxy = _find_proxy(self._url)
        self._tls = _tls_context(self._url)
        self._headers = {
            "Accept": JSON,
            "Accept-Encoding": "identity",
            "User-Agent": f"pytest-nlsense/{__version__}",
        }
        if settings.authorization:
            self._headers["Authorization"] = settings.authorization
        self._urls: dict[str, httpx.URL] = {}  # at most two per route
        self._lock = threading.Lock()
        self._idle: list[_Connection] = []
        self._deadlines: dict[_Connection, float] = {}  # of the connections in use
        self._closed = threading.Event()
        threading.Thread(target=self._watch, name="nlsense-deadlines", daemon=True).start()

    def post(self, path: str, params: dict[str, Any], upload: Upload | None) -> ApiResponse:
        """Send `params` as JSON, or as a form if there is an upload. Raises NoResponse."""
        request = self._build_request(path, params, upload)
        connection = self._acquire()
        try:
            return connection.send(request)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            via = f" through the proxy {self._proxy.url.netloc.decode()}" if self._proxy else ""
            raise NoConnection(f"no connection{via} ({error})") from None
        except httpx.TransportError as error:
            if connection.aborted or isinstance(error, httpx.TimeoutException):
                raise TimedOut(f"no reply within {self._timeout:g} s") from None
            raise NoResponse(f"the connection was dropped ({type(error).__name__})") from None
        finally:
            self._release(connection)

    def close(self) -> None:
        """Close the idle connections, and abort the requests in flight."""
        with self._lock:
            self._closed.set()
            while self._idle:
                self._idle.pop().close()
            for connection in self._deadlines:
                connection.abort()

    def _build_request(
        self, path: str, params: dict[str, Any], upload: Upload | None
    ) -> httpx.Request:
        options: dict[str, Any]
        if upload is None:
            headers = self._headers | {"Content-Type": JSON}
            options = {"headers": headers, "content": msgspec.json.encode(params)}
        else:
            kind = "audio/wav" if upload.name.endswith(".wav") else "application/octet-stream"
            files = {"file": (upload.name, upload.data, kind)}
            options = {"headers": self._headers, "data": params, "files": files}
        url = self._url_for(path)
        return httpx.Request("POST", url, extensions={"timeout": self._timeouts}, **options)

    def _url_for(self, path: str) -> httpx.URL:
        if path not in self._urls:
            url = self._url._replace(netloc=_host_and_port(self._url), path=path, fragment="")
            try:
                self._urls[path] = httpx.URL(url.geturl())
            except httpx.InvalidURL as error:
                raise ModelFault(f"The API URL is not valid: {error}.") from None
        return self._urls[path]

    def _acquire(self) -> _Connection:
        with self._lock:
            if self._closed.is_set():
                raise NoConnection("the run is over")
            connection = self._idle.pop() if self._idle else _Connection(self._tls, self._proxy)
            self._deadlines[connection] = real_time.monotonic() + self._timeout
            return connection

    def _release(self, connection: _Connection) -> None:
        with self._lock:
            del self._deadlines[connection]
            if connection.aborted:
                connection.close()
            else:
                self._idle.append(connection)

    def _watch(self) -> None:
        # All requests have the same timeout, so a new deadline never falls within this wait.
        wait = 0.0
        while not self._closed.wait(wait):
            with self._lock:
                now, wait = real_time.monotonic(), self._timeout
                for connection, deadline in self._deadlines.items():
                    if deadline <= now:
                        connection.abort()
                    else:
                        wait = min(wait, deadline - now)


def _host_and_port(url: SplitResult) -> str:
    return url.netloc.rpartition("@")[2]


def _find_proxy(url: SplitResult) -> httpx.Proxy | None:
    """Return the HTTP proxy that the environment sets for `url`. Loopback never uses one."""
    host = url.hostname or ""
    if host in ("localhost", "::1") or (host[:4] == "127." and host.replace(".", "").isdecimal()):
        return None
    proxies = getproxies()
    address = proxies.get(url.scheme) or proxies.get("all")
    if not address or proxy_bypass(_host_and_port(url)):
        return None
    with contextlib.suppress(ValueError, httpx.InvalidURL):
        proxy = httpx.Proxy(address if "://" in address else f"http://{address}")
        port = 80 if proxy.url.port is None else proxy.url.port
        if proxy.url.scheme == "http" and proxy.url.host and 0 < port < 2**16:
            return proxy
    raise ModelFault(
        f"The proxy for {host} is not of the form http://HOST:PORT. "
        f"Change {url.scheme.upper()}_PROXY, or add {host} to NO_PROXY."
    )


def _tls_context(url: SplitResult) -> ssl.SSLContext:
    if url.scheme != "https":
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # never used, so skip loading certificates
    if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        return ssl.create_default_context()
    # Trust httpx's bundle as well as the system's, which some builds of Python lack.
    context = httpx.create_ssl_context()
    context.load_default_certs()
    return context
