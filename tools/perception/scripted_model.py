"""Serve a scripted model on loopback, against which the budget tasks' agents are measured.

It is no language model. It looks a prompt's request up in the tasks' labels, and is right for 90%
of the requests, chosen by their text. docs/perception.md says which prompts it understands.
"""

import argparse
import contextlib
import json
import sys
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from scripted_replies import Request, ScriptedModel

from pytest_nlsense.data.datasets.source import PublicSource
from pytest_nlsense.data.source import SourceRequest
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.tasks.catalog import Catalog
from pytest_nlsense.tasks.packs import builtin_pack
from pytest_nlsense.tasks.task import Input, Task


def budget_tasks() -> list[Task]:
    tasks = (entry.require() for entry in Catalog([builtin_pack()]).tasks(["perception"]))
    return [task for task in tasks if task.uses_model and task.inputs[0].use == "clinc150"]


def rows_of(stream: Input) -> list[dict[str, Any]]:
    return list(PublicSource("clinc150").read(SourceRequest(stream.options, Path(), Path())))


def load_model() -> ScriptedModel:
    """Read the labels. No two budget tasks share a request, so a request tells its task."""
    requests, examples = [], []
    for task in budget_tasks():
        table, stream = task.inputs
        column = next(field.columns[0] for field in table.fields or () if field.type == "label")
        known = rows_of(table)
        examples += [row["text"] for row in known]
        labels, alerts = sorted({row[column] for row in known}), stream.options.get("rare", ())
        requests += [
            Request(x["text"], x[column], labels, alerts, f"{task.name}/{x['recording']}", x["id"])
            for x in rows_of(stream)
        ]
    return ScriptedModel(requests, examples)


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(part.get("text", "") for part in content)
    return content or ""


@contextlib.contextmanager
def serve(model: ScriptedModel, port: int = 0) -> Iterator[str]:
    """Answer chat completions in a thread, and yield the API's URL."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            try:
                prompt = "\n".join(_text(each["content"]) for each in json.loads(body)["messages"])
            except (ValueError, LookupError, TypeError):
                self.respond(400, {"error": {"message": "Only chat completions are answered."}})
                return
            message = {"role": "assistant", "content": model.reply(prompt)}
            choice = {"index": 0, "message": message, "finish_reason": "stop"}
            self.respond(200, {"object": "chat.completion", "choices": [choice]})

        def respond(self, status: int, body: object) -> None:
            data = json.dumps(body).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=0, help="by default, any free port")
    port = parser.parse_args().port
    try:
        with serve(load_model(), port) as url, contextlib.suppress(KeyboardInterrupt):
            print(f"Give pytest: --nlsense-model scripted --nlsense-api-url {url}", flush=True)
            threading.Event().wait()
    except (NlsenseError, OSError, OverflowError) as error:
        sys.exit(f"The scripted model cannot start: {error}")


if __name__ == "__main__":
    main()
