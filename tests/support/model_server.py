"""A scripted OpenAI-compatible server on loopback.

    with ModelServer(lambda request: f"You said {request.prompt}") as server:
        ...  # point the product at server.url
    assert len(server.requests) == 1

The script is a string, a list that is used up in order (its last entry repeats), or a function of
the `Request`. It returns the reply's text, a `Response` (see `error` and `completion`) or `DROP`.
"""

import json
import socket
import sys
import threading
import time
from dataclasses import dataclass, field
from email.parser import BytesParser
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DROP = object()  # close the connection with no answer
ROUTES = ("chat/completions", "completions", "embeddings", "audio/transcriptions")
USAGE = {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}


@dataclass
class Request:
    path: str
    headers: dict  # names in lower case
    body: dict  # the JSON, or the form's fields with `file` as bytes
    at: float  # time.monotonic()

    @property
    def prompt(self):
        """Return the text of the last message."""
        content = self.body["messages"][-1]["content"]
        if isinstance(content, str):
            return content
        return "\n".join(part["text"] for part in content if part["type"] == "text")


@dataclass
class Response:
    body: object  # bytes, or a JSON value
    status: int = 200
    headers: dict = field(default_factory=dict)


def error(status, message="It failed.", headers=None, **details):
    """Build an error in OpenAI's format. `details` are `type`, `param` and `code`."""
    body = {"message": message, "type": "api_error", "param": None, "code": None} | details
    return Response({"error": body}, status, headers or {})


def completion(content, finish_reason="stop", usage=USAGE, **message):
    message = {"role": "assistant", "content": content} | message
    body = {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": "scripted",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
    }
    return Response(body | ({"usage": usage} if usage else {}))


class ModelServer:
    """With `key`, other keys get a 401 that quotes them. `tls` is a server's `ssl.SSLContext`."""

    def __init__(self, script="ok", *, key=None, delay=0.0, prefix="/v1", tls=None):
        self.script, self.key, self.delay, self.prefix = script, key, delay, prefix
        self.requests = []
        self.max_in_flight = 0
        self._in_flight = 0
        self._connections = []
        self._lock = threading.Lock()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self._http.server_port}"
        self.url = self.origin + prefix
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def prompts(self):
        return [request.prompt for request in self.requests]

    @property
    def connections(self):
        return len(self._connections)

    def close_connections(self):
        """Close the open connections, as a server does with idle ones."""
        for connection in self._connections:
            if connection.fileno() >= 0:
                try:
                    connection.shutdown(socket.SHUT_RDWR)
                except OSError:
                    continue

    def close(self):
        self._http.shutdown()
        self._http.server_close()
        self.close_connections()

    def _answer(self, request):
        with self._lock:
            number = len(self.requests)
            self.requests.append(request)
            self._in_flight += 1
            self.max_in_flight = max(self.max_in_flight, self._in_flight)
        try:
            if self.delay:
                time.sleep(self.delay)
            return self._scripted(request, number)
        finally:
            with self._lock:
                self._in_flight -= 1

    def _scripted(self, request, number):
        route = request.path.partition("?")[0].removeprefix(f"{self.prefix}/")
        if route not in ROUTES:
            return error(404, f"Unknown path {request.path}")
        given = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self.key and given != self.key:
            return error(401, f"Incorrect API key provided: {given}", code="invalid_api_key")
        reply = self.script
        if isinstance(reply, list):
            reply = reply[min(number, len(reply) - 1)]
        if callable(reply):
            reply = reply(request)
        if not isinstance(reply, str):
            return reply
        if route == "audio/transcriptions":
            return Response({"text": reply})
        if route == "embeddings":
            texts = request.body["input"]
            data = [
                {"object": "embedding", "index": index, "embedding": [float(len(text)), 1.0]}
                for index, text in enumerate([texts] if isinstance(texts, str) else texts)
            ]
            return Response({"object": "list", "model": "scripted", "data": data, "usage": USAGE})
        response = completion(reply)
        if route == "completions":
            choice = {"index": 0, "text": reply, "finish_reason": "stop"}
            response.body |= {"object": "text_completion", "choices": [choice]}
        return response


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError):  # clients may disconnect
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        self.server.owner._connections.append(self.connection)

    def log_message(self, *_):
        pass

    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        length = int(headers["content-length"])
        data = self.rfile.read(length)
        if len(data) < length:
            raise ConnectionResetError
        body = _parse(headers["content-type"], data)
        response = self.server.owner._answer(Request(self.path, headers, body, time.monotonic()))
        if response is DROP:
            self.close_connection = True
            return
        data = response.body
        data = data if isinstance(data, bytes) else json.dumps(data).encode()
        sent = {"Content-Type": "application/json", "Content-Length": len(data)} | response.headers
        lines = "".join(f"{name}: {value}\r\n" for name, value in sent.items())
        self.wfile.write(f"HTTP/1.1 {response.status} Scripted\r\n{lines}\r\n".encode() + data)
        self.close_connection = sent.get("Connection") == "close"


def _parse(content_type, data):
    if not content_type.startswith("multipart/"):
        return json.loads(data)
    form = BytesParser(policy=HTTP).parsebytes(
        f"Content-Type: {content_type}\r\n\r\n".encode() + data
    )
    return {
        part.get_param("name", header="content-disposition"): (
            part.get_payload(decode=True) if part.get_filename() else part.get_content()
        )
        for part in form.iter_parts()
    }


def user(text):
    """Return a conversation with one user message."""
    return [{"role": "user", "content": text}]


def echo(request):
    """Reply with the prompt. Pass this as a script."""
    return request.prompt


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.005)
