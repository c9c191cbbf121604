import subprocess
import sys
from pathlib import Path

import report_samples
from report_samples import HOSTILE, case, report_of

from pytest_nlsense.reporting.formats.terminal import summary_lines
from pytest_nlsense.result import Usage


def test_candidates_are_listed_best_first_before_the_notes():
    cases = [
        case("t0", 0.5, "weak", status="error", usage=Usage(3, 1, 1200, 40)),
        case("t0", 1, "strong"),
        case("t1", 0.9999, "strong"),
    ]
    assert summary_lines(report_of(cases, unreadable=["faulty"]), 100) == [
        "#  candidate  solved    95% interval  score_all  score   pass  success  tasks  vs next",
        "1  strong      0.500  [0.095, 0.905]      0.999  0.999  50.0%   100.0%    2/3  not clear",
        "2  weak        0.000  [0.000, 0.658]      0.000  0.500   0.0%     0.0%    1/3  -",
        "",
        "Origin and cost",
        "#  candidate  run calls  run tokens",
        "1  strong             0           0",
        "2  weak               3       1,240",
        "PROVISIONAL: 1 faulty task left out for every candidate: faulty.",
        "weak has no agent for 1 task. Such a task counts as 0 in solved and score_all.",
        "Model usage: 3 calls (1 from the reply cache), 1,200 prompt and 40 completion tokens.",
    ]


def test_a_narrow_terminal_drops_columns_or_continues_them_below():
    report = report_of([case(task, 1 / n, sample=n) for task in "xy" for n in range(1, 6)])
    every_word = set(" ".join(summary_lines(report, 500, brief=False)).split())
    for width in (50, 60, 80):
        brief, full = (summary_lines(report, width, brief=each) for each in (True, False))
        assert max(map(len, brief + full)) <= width
        assert {"solved", "score_all", "pass@5"} <= set(" ".join(brief).split()) < every_word
        assert set(" ".join(full).split()) == every_word


def test_control_characters_in_names_are_escaped():
    lines = summary_lines(report_of([case("t", 1, HOSTILE + "\n")], unreadable=[HOSTILE]), 80)
    assert all(line.isprintable() for line in lines)


def test_a_small_run_imports_nothing_heavy():
    script = """
import sys
from report_samples import case, report_of
from pytest_nlsense.reporting import downsample
from pytest_nlsense.reporting import baseline
from pytest_nlsense.reporting.formats.terminal import summary_lines
summary_lines(report_of([case(f"t{n}", n / 10) for n in range(10)]), 80)
print(*sorted({"numpy", "scipy", "rich", "jinja2", "filelock"} & sys.modules.keys()))
"""
    support = Path(report_samples.__file__).parent
    assert subprocess.check_output([sys.executable, "-c", script], cwd=support).strip() == b""
