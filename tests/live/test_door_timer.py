"""One door timer in three modes: tested, run on a real MQTT broker, and replayed."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from generating import nlsense
from live_runs import NLSENSE, TIMEOUT, as_lines, read_line

from pytest_nlsense import run_agent

PACK = Path(__file__).with_name("door")
AGENTS = {
    mode: PACK / f"gen_out/{mode}/door_timer.py" for mode in ("listener", "stream", "function")
}
BROKER = shutil.which("mosquitto", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))


@pytest.mark.parametrize("mode", AGENTS)
def test_it_meets_its_deadline_and_a_slower_one_does_not(mode):
    source = AGENTS[mode].read_text()
    result = run_agent("door_timer", pack=PACK, code=source)
    assert (result.status, result.mode, result.timed) == ("passed", mode, True), result.message
    slower = source.replace("(2, ", "(3, ").replace("+ 2", "+ 3")
    assert "late by" in run_agent("door_timer", pack=PACK, code=slower).message


@pytest.fixture
def start():
    """Start processes, and end them after the test."""
    with contextlib.ExitStack() as stack:

        def start(*command, **pipes):
            process = stack.enter_context(subprocess.Popen(command, bufsize=0, **pipes))
            stack.callback(process.kill)
            return process

        yield start


@pytest.mark.skipif(
    not (BROKER and shutil.which("mosquitto_sub")),
    reason="needs an MQTT broker: install mosquitto and mosquitto-clients",
)
@pytest.mark.slow
def test_it_runs_on_a_broker_and_its_recording_gives_the_same_items(pytester, capsys, start):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    config = f"listener {port} 127.0.0.1\nallow_anonymous true\nlog_dest stderr\nlog_type all\n"
    log = start(BROKER, "-c", pytester.makefile(".conf", config), stderr=subprocess.PIPE).stderr
    address = ("-h", "127.0.0.1", "-p", str(port))

    def await_log(text):
        while text not in read_line(log):
            pass

    def subscribe(topic):
        process = start("mosquitto_sub", *address, "-t", topic, stdout=subprocess.PIPE)
        await_log("Sending SUBACK")
        return process

    def publish(name, state):
        message = json.dumps({"name": name, "state": state})
        command = ["mosquitto_pub", *address, "-q", "1", "-t", "home/door", "-m", message]
        subprocess.run(command, check=True, timeout=TIMEOUT)

    await_log("running")
    runs, alerts = {}, {}
    for mode, path in AGENTS.items():
        alerts[mode] = subscribe(f"home/alerts/{mode}").stdout
        options = ["--stream", "door", "--pack", PACK, "--record", f"{mode}.jsonl"]
        source = subscribe("home/door").stdout
        runs[mode] = start(*NLSENSE, "run", path, *options, stdin=source, stdout=subprocess.PIPE)
        start("mosquitto_pub", *address, "-t", f"home/alerts/{mode}", "-l", stdin=runs[mode].stdout)

    live = {mode: [] for mode in AGENTS}
    for changes in (["inner open", "inner closed", "outer open", "outer open"], ["hatch open"]):
        for change in changes:
            publish(*change.split())
        for mode in AGENTS:  # each alert comes during a silence
            live[mode].append(json.loads(read_line(alerts[mode]))["item"])

    for mode, path in AGENTS.items():
        runs[mode].terminate()
        assert runs[mode].wait(TIMEOUT) == 0
        assert [alert["name"] for alert in live[mode]] == ["outer", "hatch"]
        assert nlsense(capsys, "new", "task", mode, "--data", f"{mode}.jsonl").code == 0
        Path(f"tasks/{mode}.expected.jsonl").write_bytes(as_lines(*live[mode]))
        result = run_agent(mode, path=path)
        assert (result.status, result.outputs) == ("passed", {"alerts": live[mode]}), result.message
