"""Replace sockets with ones that can reach only the model gateway.

The kernel refuses `socket` and `connect`. Here a TCP socket is one end of a socket pair, and
connecting it to the gateway's address passes the other end to the proxy.
"""

import _socket
import array
import errno
import socket
from typing import Any

from pytest_nlsense.runtime.wire import GATEWAY_ADDRESS

_REFUSAL = "the sandbox allows no network but the model gateway (OPENAI_BASE_URL)"


class GatewaySocket(socket.socket):
    proxy: _socket.socket
    _far_end: _socket.socket | None = None
    _is_socket_pair = False

    def __init__(
        self, family: int = -1, type: int = -1, proto: int = -1, fileno: int | None = None
    ) -> None:
        if fileno is not None:
            super().__init__(family, type, proto, fileno)
            return
        flags = getattr(socket, "SOCK_NONBLOCK", 0) | getattr(socket, "SOCK_CLOEXEC", 0)
        is_stream = type == -1 or type & ~flags == socket.SOCK_STREAM
        if not is_stream or family not in (-1, socket.AF_INET, socket.AF_INET6):
            raise OSError(errno.ENETUNREACH, _REFUSAL)
        near_end, self._far_end = _socket.socketpair()
        self._is_socket_pair = True
        super().__init__(socket.AF_INET, socket.SOCK_STREAM, 0, near_end.detach())

    def connect(self, address: Any) -> None:
        if self._far_end is None or tuple(address[:2]) != GATEWAY_ADDRESS:
            raise OSError(errno.ENETUNREACH, _REFUSAL)
        passed = array.array("i", [self._far_end.fileno()])
        self.proxy.sendmsg([b"c"], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, passed)])
        self._drop_far_end()

    def connect_ex(self, address: Any) -> int:
        try:
            self.connect(address)
        except OSError as error:
            return error.errno or errno.ENETUNREACH
        return 0

    def bind(self, address: Any) -> None:
        raise OSError(errno.ENETUNREACH, _REFUSAL)

    def setsockopt(self, level: int, *option: Any) -> None:
        if level == socket.SOL_SOCKET:
            super().setsockopt(level, *option)

    def getsockopt(self, level: int, *option: Any) -> Any:
        return super().getsockopt(level, *option) if level == socket.SOL_SOCKET else 0

    def getsockname(self) -> Any:
        return (GATEWAY_ADDRESS[0], 0) if self._is_socket_pair else super().getsockname()

    def getpeername(self) -> Any:
        return GATEWAY_ADDRESS if self._is_socket_pair else super().getpeername()

    def close(self) -> None:
        self._drop_far_end()
        super().close()

    def _drop_far_end(self) -> None:
        if self._far_end is not None:
            self._far_end.close()
            self._far_end = None


def _resolve(host: Any, port: Any, *_: Any, **__: Any) -> list[tuple[Any, ...]]:
    name = host.decode() if isinstance(host, bytes) else host
    if name != GATEWAY_ADDRESS[0]:
        raise socket.gaierror(errno.ENETUNREACH, _REFUSAL)
    return [(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", (name, int(port or 0)))]


def install() -> None:
    socket.socket = GatewaySocket  # type: ignore[misc]
    socket.getaddrinfo = _resolve
