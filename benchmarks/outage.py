"""Time how long a wrong key or a dead endpoint takes to end 1,000 cases."""

import socket
import tempfile
from pathlib import Path

from _runs import LISTENER, ModelServer, best_in_turn, empty_tests, pytest_run, small_pack, write
from _table import Row, show

CASES = 1000
ASKS = "from chainstream.llm import get_model\nget_model().query('Question {}')\n"


def measure(rounds: int = 3) -> list[Row]:
    with (
        tempfile.TemporaryDirectory() as name,
        ModelServer(key="another") as server,
        socket.socket() as unused,
    ):
        unused.bind(("127.0.0.1", 0))
        urls = {
            "a wrong key": server.url,
            "a dead endpoint": f"http://127.0.0.1:{unused.getsockname()[1]}/v1",
        }
        agents = {f"gen/high_pulse.{n}.py": ASKS.format(n) + LISTENER for n in range(CASES)}
        folder = write(small_pack(Path(name, "pack"), 200), agents)
        plain = empty_tests(Path(name, "plain"), CASES)
        common = ("--nlsense-agent-dir=gen", "--nlsense-model=m", "--nlsense-api-key=wrong")
        runs = {
            "collect": pytest_run(folder, *common, f"--nlsense-api-url={server.url}", "--co"),
            "plain": pytest_run(plain, "-n2"),
        }
        for cause, url in urls.items():
            options = (*common, f"--nlsense-api-url={url}")
            runs[cause] = pytest_run(folder, *options, exit_code=1)
            runs[f"{cause}, `-n 2`"] = pytest_run(folder, *options, "-n2", exit_code=1)
        times = dict(zip(runs, best_in_turn(list(runs.values()), rounds), strict=True))
    serial = times.pop("collect"), "collecting them"
    parallel = times.pop("plain"), f"{CASES:,} empty tests, `-n 2`"
    return [
        Row(f"{CASES:,} agents that call a model, {cause}", seconds, "s", *baseline)
        for cause, seconds in times.items()
        for baseline in [parallel if "-n" in cause else serial]
    ]


if __name__ == "__main__":
    show(measure())
