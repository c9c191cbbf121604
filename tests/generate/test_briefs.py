"""A run over many tasks gives each task the same brief as `nlsense show`."""

import subprocess
import sys

from generating import nlsense
from projects import TASK, add_task


def test_each_of_many_tasks_gets_its_own_prompt_or_error(project, capsys):
    for number in range(40):
        task = TASK.replace("100", str(number)) + "    limits: {memory: 300, timeout: 2.5}\n"
        add_task(project.path, f"task_{number:02}", task=task)
    add_task(project.path, "task_10_lost", task=TASK.replace("vitals.csv", "lost.csv"))
    program = "import sys, pytest_nlsense.cli as cli; sys.exit(cli.main())"
    command = [sys.executable, "-c", program, "generate", "--dry-run"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "task_10_lost: input 'vitals'" in done.stderr and "Traceback" not in done.stderr
    for name in ("task_00", "task_11", "task_39"):
        assert nlsense(capsys, "show", name).out in done.stdout
    assert done.stdout.endswith("41 requests would be made, for 41 agents.\n")
