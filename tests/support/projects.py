"""Small packs and agents for tests, written into a folder."""

import json
import textwrap
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent

TASK = """
    nlsense: 1
    description: Report each reading above 100.
    difficulty: easy
    tags: [filter]
    inputs:
      vitals:
        source: vitals.csv
        time: {field: at}
        fields: {at: time, bpm: number}
    outputs:
      alerts:
        fields:
          at: {type: time, key: true}
          bpm: number
"""
READINGS = [72, 101, 100, 130, 88, 140]
VITALS = "at,bpm\n" + "".join(f"2026-01-05T08:0{n}:00,{bpm}\n" for n, bpm in enumerate(READINGS))
RIGHT = """
    def process_data(input_streams):
        return {"alerts": [item for item in input_streams["vitals"] if item["bpm"] > 100]}
"""
WRONG = RIGHT.replace("> 100", ">= 100")


def write(root, files):
    """Write `{relative path: text}` under `root`, dedenting each text."""
    for name, text in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
    return Path(root)


def add_task(root, name="high_pulse", domain="heart", task=TASK, reference=RIGHT):
    """Make `root` a pack with this task, by default one that `RIGHT` passes and `WRONG` fails."""
    files = {f"tasks/{domain}/{name}.yaml": task, "raw_data/vitals.csv": VITALS}
    if reference is not None:
        files[f"reference_agents/{domain}/{name}.py"] = reference
    write(root, files)
    return Path(root, "tasks", domain, f"{name}.yaml")


def then_right(code):
    """Return an agent that runs `code` on import, and then produces the right output."""
    return textwrap.dedent(code) + "\n" + textwrap.dedent(RIGHT)


def cases_in(folder):
    """Return a report folder's cases by id."""
    report = json.loads(Path(folder, "report.json").read_text("utf-8"))
    return {case["id"]: case for case in report["cases"]}
