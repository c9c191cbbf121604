"""`make demo`: run the right agents and the buggy ones, and check that each ends as it should."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(title: str, name: str, *arguments: str) -> list[dict[str, str]]:
    options = ["--nlsense-agent-dir", f"examples/{name}/", "--nlsense-report", f"build/demo/{name}"]
    print(f"\n### {title}\n$ pytest {shlex.join([*options, *arguments])}\n", flush=True)
    command = [sys.executable, "-m", "pytest", *options, *arguments]
    if subprocess.run(command, cwd=ROOT).returncode not in (0, 1):
        sys.exit("The demo could not run: see pytest's message above.")
    report = json.loads((ROOT / "build/demo" / name / "report.json").read_text("utf-8"))
    cases: list[dict[str, str]] = report["cases"]
    return cases


def promised_status(case: dict[str, str]) -> str:
    """Return the status that a buggy agent's docstring announces."""
    source = (ROOT / "examples/buggy" / case["candidate"] / f"{case['task']}.py").read_text("utf-8")
    return re.findall(r"Ends as `(\w+)`", source)[0]


def main() -> int:
    right = run("A right agent for each task", "gen_out", "-n", "auto", "-m", "not nlsense_model")
    options = ("--nlsense-timeout", "1", "-rN", "examples/buggy")
    buggy = run("Buggy agents: each must fail, and say why", "buggy", *options)
    surprises = [case for case in right if case["status"] != "passed"]
    surprises += [case for case in buggy if case["status"] != promised_status(case)]
    for case in surprises:
        print(f"Unexpected: {case['id']} ended as {case['status']}.")
    if not surprises:
        print(f"\nAs expected: {len(right)} right agents passed, {len(buggy)} buggy ones failed.")
        print("To browse the failures, open build/demo/buggy/report.html.")
    return 1 if surprises else 0


if __name__ == "__main__":
    sys.exit(main())
