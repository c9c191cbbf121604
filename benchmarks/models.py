"""Time `nlsense eval` on all of PIQA, including start-up. Needs $NLSENSE_DATA_DIR/piqa."""

import contextlib
import json
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil
from _runs import ModelServer
from _table import Row, best_of, show

from pytest_nlsense.data.source import SourceRequest
from pytest_nlsense.evaluation.piqa import PiqaSource

LATENCY, IN_FLIGHT = 0.05, 32
BARE_LOOP = """
import http.client, json, sys
connection = http.client.HTTPConnection(sys.argv[1])
for prompt in json.load(open(sys.argv[2])):
    body = {"model": "m", "temperature": 0, "messages": [{"role": "user", "content": prompt}]}
    headers = {"Content-Type": "application/json"}
    connection.request("POST", "/v1/chat/completions", json.dumps(body).encode(), headers)
    json.loads(connection.getresponse().read())["choices"][0]["message"]["content"]
"""


def eval_command(server: Any, *options: str) -> list[str]:
    program = str(Path(sys.executable).with_name("nlsense"))
    args = ["--model", "m", "--api-url", server.url, "--datasets", "piqa"]
    return [program, "eval", *args, *options]


def run(command: list[str]) -> None:
    subprocess.run(command, check=True, capture_output=True)


def peak_megabytes(command: list[str]) -> float:
    """Return the peak total RSS of the command and its children. Shared pages count in each."""
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        root = psutil.Process(process.pid)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                processes = [root, *root.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in processes))
            time.sleep(0.005)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak / 1e6


def measure() -> list[Row]:
    questions = len(PiqaSource().read(SourceRequest({}, Path(), Path(), download=False)))
    with ModelServer("ANSWER: A") as server, tempfile.TemporaryDirectory() as folder:
        memory = peak_megabytes(eval_command(server))
        prompts = Path(folder, "prompts.json")
        prompts.write_text(json.dumps(server.prompts))
        address = server.origin.removeprefix("http://")
        bare = best_of(lambda: run([sys.executable, "-c", BARE_LOOP, address, str(prompts)]), 5)
        instant = best_of(lambda: run(eval_command(server)), 5)
    with ModelServer("ANSWER: A", delay=LATENCY) as server:
        slow = best_of(lambda: run(eval_command(server, "--eval-batch-size", str(IN_FLIGHT))))
    allowed = math.ceil(questions / IN_FLIGHT) * LATENCY
    work = f"`nlsense eval`, {questions:,} PIQA questions"
    return [
        Row(f"{work}, instant replies", instant, "s", bare, "a keep-alive `http.client` loop"),
        Row(f"{work}, peak memory of all its processes", memory, "MB"),
        Row(f"{work}, 50 ms replies, {IN_FLIGHT} in flight", slow, "s", allowed, "the latency"),
    ]


if __name__ == "__main__":
    show(measure())
