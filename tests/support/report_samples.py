"""Sample results and runs, for testing reports without running an agent."""

import json

from pytest_nlsense.reporting.folder import ReportFolder
from pytest_nlsense.reporting.report import build_report
from pytest_nlsense.reporting.run_info import mark_finished, new_run
from pytest_nlsense.result import CaseResult
from pytest_nlsense.tasks.task import Field, Input, Output, Task

# Markup for each format, control characters, a direction override and a lone surrogate.
HOSTILE = (
    "=1+1</script></pre></td><script>window.pwned=1</script><img src=x onerror=window.pwned=1>"
    "\"' onfocus=window.pwned=1 <!-- ]]> &amp; {{ 7*7 }} | [x](y) \x00\x1b[31m\r\u202e\ud800 é😀"
)
ALERTS = Output("alerts", fields=(Field("at", "time", key=True), Field("bpm", "number")))


def task(name, **keys):
    defaults = {
        "description": f"What {name} asks for.",
        "inputs": (Input("vitals", fields=(Field("at", "time"), Field("bpm", "number"))),),
        "outputs": (ALERTS,),
        "agent": name,
        "threshold": 1.0,
    }
    return Task(name=name, **defaults | keys)


def case(task, score=1.0, candidate="a", *, status=None, mode="batch", **keys):
    status = status or ("passed" if score == 1 else "mismatch")
    if status in ("missing", "skipped", "broken"):
        score = None
    numbers = "".join(f"-{key}{keys[key]}" for key in ("sample", "seed", "repeat") if keys.get(key))
    return CaseResult(
        id=f"{task}[{mode}-{candidate}{numbers}]",
        task=task,
        mode=mode,
        candidate=candidate,
        status=status,
        score=score,
        **{"threshold": 1.0, "metric": "aligned", "faulty_task": False} | keys,
    )


def run_of(cases=(), tasks=None, **keys):
    """Build a run that selected `tasks`, which default to the tasks of `cases`."""
    defaults = {
        "tasks": tasks or [task(name) for name in {each.task for each in cases}],
        "unreadable": [],
        "candidates": [each.candidate for each in cases],
        "options": {},
        "model": {},
        "guards": ["files"],
        "packs": {},
    }
    return new_run(**defaults | keys)


def report_of(cases, tasks=None, **keys):
    return build_report(mark_finished(run_of(cases, tasks, **keys)), cases)


def write_folder(path, cases, tasks=None, *, resume=False, finish=True, **keys):
    folder = ReportFolder(path, resume)
    try:
        folder.start(run_of(cases, tasks, **keys))
        for each in cases:
            folder.append(each)
        return folder.finish() if finish else None
    finally:
        folder.close()


def strict_json(text):
    """Parse strict JSON: NaN and lone surrogates are errors."""

    def refuse(constant):
        raise ValueError(constant)

    value = json.loads(text, parse_constant=refuse)
    json.dumps(value, ensure_ascii=False).encode()
    return value
