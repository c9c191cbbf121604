"""Score each budget task's solution against the scripted model, with two controls.

usage: python tools/perception/budget_controls.py
"""

import sys
from pathlib import Path

from scripted_model import budget_tasks, load_model, serve

from pytest_nlsense import CaseResult, run_agent
from pytest_nlsense.errors import NlsenseError

_SOLUTIONS = Path(__file__).parents[2] / "examples/perception"
# Each is added to the solution, and replaces its choice of requests.
CONTROLS = {
    "no calls": "Budget.spend = lambda self, doubt, number: False",
    "first requests": "Budget.spend = lambda self, doubt, number: number <= CALLS",
    "solution": "",
}


def run_control(name: str, control: str, url: str) -> CaseResult:
    code = (_SOLUTIONS / f"{name}.py").read_text("utf-8") + CONTROLS[control]
    return run_agent(name, code=code, model="scripted", api_url=url)


def main() -> None:
    try:
        with serve(load_model()) as url:
            for task in budget_tasks():
                for control in CONTROLS:
                    result = run_control(task.name, control, url)
                    print(f"{task.name:22}{control:16}{result.score:.3f}  {result.status}")
    except NlsenseError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
