"""`make bench`: every benchmark, or those named, as one table. Each has a process of its own."""

import subprocess
import sys
from pathlib import Path

TOPICS = (
    "cases",
    "sandbox",
    "scheduler",
    "live",
    "scoring",
    "deadlines",
    "shrinking",
    "reading",
    "formats",
    "reports",
    "models",
    "outage",
    "generation",
    "reward",
)


def main() -> None:
    for number, topic in enumerate(sys.argv[1:] or TOPICS):
        script = Path(__file__).with_name(f"{topic}.py")
        lines = subprocess.check_output([sys.executable, script], text=True).splitlines()
        print("\n".join(lines[2:] if number else lines), flush=True)


if __name__ == "__main__":
    main()
