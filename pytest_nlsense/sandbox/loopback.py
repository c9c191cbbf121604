"""Serve the proxy on a loopback port, for programs that do not run under a fork server."""

import contextlib
import socket
import threading
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def listening(serve: Callable[[socket.socket], None]) -> Iterator[tuple[str, int]]:
    """Pass each connection to `serve`. Any local user can connect, so the proxy checks a token."""
    closing = threading.Event()

    def accept() -> None:
        with contextlib.suppress(OSError):
            while True:
                connection, _ = server.accept()
                if closing.is_set():
                    return connection.close()
                serve(connection)

    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        server.listen(256)
        thread = threading.Thread(target=accept, daemon=True)
        thread.start()
        try:
            yield server.getsockname()
        finally:
            closing.set()
            with contextlib.suppress(OSError):
                socket.create_connection(server.getsockname(), timeout=1).close()
            thread.join(1)
