"""Start `nlsense run` as a real process, and talk to it through its pipes."""

import json
import os
import select
import subprocess
import sys
import textwrap
from pathlib import Path

NLSENSE = [str(Path(sys.executable).with_name("nlsense"))]
TIMEOUT = 60


def read_line(pipe):
    """Read one line from an unbuffered pipe, or fail rather than hang."""
    line = b""
    while not line.endswith(b"\n"):
        assert select.select([pipe], [], [], TIMEOUT)[0], f"no line came, after {line!r}"
        byte = os.read(pipe.fileno(), 1)
        assert byte, f"the pipe was closed, after {line!r}"
        line += byte
    return line.decode()


def as_lines(*values):
    return b"".join(v if isinstance(v, bytes) else json.dumps(v).encode() + b"\n" for v in values)


class LiveRun:
    """After `finish`, it has `code`, `errors`, and the `outputs` and `items` not yet received."""

    def __init__(self, folder, source, *options, name="mine.py", **pipes):
        Path(folder, name).write_text(textwrap.dedent(source))
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | pipes
        command = [*NLSENSE, "run", name, *map(str, options)]
        self.process = subprocess.Popen(command, cwd=folder, bufsize=0, **pipes)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.__exit__(None, None, None)

    def send(self, *values):
        self.process.stdin.write(as_lines(*values))

    def receive(self):
        return json.loads(read_line(self.process.stdout))["item"]

    def finish(self, *values):
        with self:
            out, errors = self.process.communicate(as_lines(*values) or None, TIMEOUT)
        self.code, self.errors = self.process.returncode, errors.decode()
        self.outputs = [json.loads(line) for line in (out or b"").splitlines()]
        self.items = [output["item"] for output in self.outputs]
        return self
