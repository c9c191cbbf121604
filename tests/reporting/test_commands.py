"""`nlsense report` and `nlsense compare`."""

import json
import shutil
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace
from report_samples import HOSTILE, case, strict_json, write_folder
from scipy import stats

from pytest_nlsense.reporting.report import load_report

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/schemas/report.schema.json").read_text())
FORMAT_1 = Path(__file__).with_name("format_1")
ALERTS = [{"at": f"2026-01-01T00:0{n}:00", "bpm": 100 + n} for n in range(3)]
REPORTS = ("report.json", "cases.csv", "report.html")


def scored(task, score, actual, **keys):
    return case(task, score, expected={"alerts": ALERTS[:2]}, outputs={"alerts": actual}, **keys)


@pytest.fixture
def folder(tmp_path):
    cases = [
        scored("flood", 0.8, ALERTS, message="one extra"),
        scored(
            "raises", 2 / 3, ALERTS[:1], status="error", message="error (score 0.667): KeyError"
        ),
        case("absent", status="missing"),
    ]
    write_folder(tmp_path / "out", cases)
    return tmp_path / "out"


def read(folder, *names):
    return [(folder / name).read_bytes() for name in names]


def test_reports_are_rebuilt_from_run_json_and_the_journal(folder, nlsense_command):
    before = read(folder, *REPORTS)
    for name in REPORTS:
        (folder / name).unlink()
    assert "score_all" in nlsense_command("report", folder)
    assert read(folder, *REPORTS) == before
    assert nlsense_command("report", folder, "--json").encode() == before[0]
    assert nlsense_command("report", folder / "report.json", "--json").encode() == before[0]


def test_rescoring_changes_verdicts_but_never_the_journal(folder, nlsense_command, tmp_path):
    before = read(folder, "cases.jsonl", "run.json", *REPORTS)
    printed = strict_json(nlsense_command("report", folder, "--metric", "accuracy", "--json"))
    assert [(each["status"], each["score"], each["message"]) for each in printed["cases"]] == [
        ("missing", None, ""),
        ("passed", 1, ""),
        ("error", 0.5, "error: KeyError"),
    ]
    assert printed["summary"][0]["score_all"] == 1 / 3
    nlsense_command("report", folder, "--metric", "accuracy", "--out", tmp_path / "other")
    assert json.loads((tmp_path / "other" / "report.json").read_text()) == printed
    assert read(folder, "cases.jsonl", "run.json", *REPORTS) == before

    assert "Re-scored by accuracy" in nlsense_command("report", folder, "--metric", "accuracy")
    assert load_report(folder).summary[0].score_all == 1 / 3
    nlsense_command("report", folder)
    assert read(folder, "cases.jsonl", "run.json", *REPORTS) == before


def test_rescoring_equals_a_run_with_that_metric(project, nlsense_command):
    project.agent("above_60", cut=3)
    project.agent("above_70", first="return {'alerts': streams['vitals']}")
    project.run("--nlsense-metric=chainstream-hard-ed", "--nlsense-report=direct")
    project.run()
    nlsense_command("report", project.path / "out", "--metric", "chainstream-hard-ed")
    for key in ("score", "status", "metric"):
        assert project.cases(key) == project.cases(key, "direct")


def test_a_pack_metric_can_rescore_and_its_errors_are_reported(folder, nlsense_command):
    hook = """
from pytest_nlsense.scoring.metric import Metric

class Share(Metric):
    name = "share"

    def score(self, expected, actual, outputs):
        return len(actual["alerts"]) / self.divisor

def pytest_nlsense_metrics():
    return [Share()]
"""
    packs = {divisor: folder.parent / f"pack{divisor}" for divisor in (4, 0)}
    for divisor, pack in packs.items():
        (pack / "tasks").mkdir(parents=True)
        (pack / "conftest.py").write_text(hook.replace("self.divisor", str(divisor)))
    nlsense_command("report", folder, "--metric=share", "--pack", packs[4])
    error = nlsense_command("report", folder, "--metric=share", "--pack", packs[0], fails=True)
    assert "ZeroDivisionError" in error
    assert [each.score for each in load_report(folder).cases] == [None, 0.75, 0.25]


def test_each_usage_mistake_gets_a_message(folder, nlsense_command, tmp_path):
    write_folder(tmp_path / "other", [case("t")])
    mistakes = {
        "Did you mean 'accuracy'": ["report", folder, "--metric", "acuracy"],
        "has no run.json": ["report", tmp_path / "nowhere"],
        "contains another run": ["report", folder, "--out", tmp_path / "other"],
        "fewer than two candidates": ["compare", folder],
        "Cannot read": ["compare", folder, tmp_path / "nowhere"],
    }
    for message, args in mistakes.items():
        assert message in nlsense_command(*args, fails=True)
    assert not (tmp_path / "nowhere").exists()


def test_markdown_and_latex_escape_markup(tmp_path, nlsense_command):
    name = HOSTILE + " *a* _b_ `c` www.example.com @someone \\ 50%"
    write_folder(tmp_path, [case("t", 0.5, name, message=name), case("t", 1, "snake_case")])
    markdown = nlsense_command("report", tmp_path, "--markdown")
    assert "| 1 | snake_case | 1.000 |" in markdown
    page = MarkdownIt().enable("table").render(markdown)
    assert (page.count("<tr>"), page.count("*a* _b_ `c`"), page.count("</td>")) == (5, 2, 22)
    assert not [tag for tag in ("<script", "<img", "<a ", "<em", "<code", "<!--") if tag in page]

    latex = nlsense_command("report", tmp_path, "--latex")
    assert r"1 & snake\_case & 1.000 & 1.000 & 1.000 & 100.0\% & 100.0\% & 1/1 & not" in latex
    assert r"\textbackslash{} 50\% & 0.000 & 0.500" in latex


def test_two_reports_are_compared_case_by_case(tmp_path, nlsense_command):
    same = case("same", 0.5)
    write_folder(tmp_path / "a", [same, case("up", 0.5), case("down", 1), case("gone", 1)])
    after = [same, case("up", 1), case("down", 0, status="error"), case("new", 1)]
    write_folder(tmp_path / "b", after)
    lines = nlsense_command("compare", tmp_path / "a", tmp_path / "b").splitlines()
    assert [" ".join(line.split()) for line in lines[1:]] == [
        "a a solved 0.333 0.333 +0.000 [-1.000, +1.000] 3 tasks 1 1 1.000 not clear",
        "a a score_all 0.667 0.500 -0.167 [-1.000, +0.500] 3 tasks 1 1 1.000 not clear",
        "",
        "change case A B",
        "regressed down[batch-a] passed 1.000 error 0.000",
        "improved up[batch-a] mismatch 0.500 passed 1.000",
        "added new[batch-a] - passed 1.000",
        "removed gone[batch-a] passed 1.000 -",
        "",
        "Cases: 1 regressed, 1 improved, 1 added, 1 removed, 1 unchanged.",
        "Tasks left out (faulty, or not selected in both runs): gone, new.",
    ]


def test_single_candidates_are_paired_regardless_of_name(tmp_path, nlsense_command):
    write_folder(tmp_path / "a", [case("t", 0.5, "old")])
    write_folder(tmp_path / "b", [replace(case("t", 1, "new"), metric="accuracy")])
    found = json.loads(nlsense_command("compare", tmp_path / "a", tmp_path / "b", "--json"))
    assert [(pair["a"], pair["b"], pair["difference"]) for pair in found["pairs"]] == [
        ("old", "new", 0.5)
    ]
    assert [change["change"] for change in found["cases"]] == ["improved"]
    assert found["notes"] == ["Scored by different metrics: t."]


def test_candidates_are_compared_by_a_paired_bootstrap(tmp_path, nlsense_command):
    rng = np.random.default_rng(0)
    low = rng.random(40) * 0.9
    high = low + rng.random(40) * 0.05
    sides = {"low": low, "high": high, "twin": low}
    cases = [case(f"t{n}", x, who) for who in sides for n, x in enumerate(sides[who].tolist())]
    report = write_folder(tmp_path, cases)
    pairs = json.loads(nlsense_command("compare", tmp_path, "--json"))["pairs"]
    from_scipy = stats.bootstrap(
        (low, high), lambda a, b: (b - a).mean(), paired=True, method="percentile", random_state=0
    )
    assert (pairs[0]["a"], pairs[0]["b"], len(pairs)) == ("low", "high", 3)
    assert pairs[0]["interval"] == pytest.approx(
        list(from_scipy.confidence_interval), abs=0.2 * from_scipy.standard_error
    )
    # Their own intervals overlap: only pairing shows the difference.
    assert report.summary[0].interval[0] < report.summary[1].score_all
    text = nlsense_command("compare", tmp_path)
    assert (text.count("B better"), text.count("same")) == (2, 4)


def test_the_schema_describes_every_key(folder, nlsense_command):
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    report = json.loads((folder / "report.json").read_text())
    jsonschema.validate(report, SCHEMA)
    described = {name: part.get("properties", {}).keys() for name, part in SCHEMA["$defs"].items()}
    assert report["cases"][0].keys() == described["CaseResult"]
    assert report["summary"][0].keys() == described["Summary"] | described["Figures"]
    assert report["run"].keys() == described["Run"]
    assert report["run"]["tasks"][0].keys() == described["DeclaredTask"]
    report["cases"][0]["status"] = "unheard of"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(report, SCHEMA)


def test_a_folder_of_format_1_always_opens(tmp_path, nlsense_command):
    """Open format_1/, which the first release wrote. Never regenerate that folder."""
    folder = shutil.copytree(FORMAT_1, tmp_path / "old")
    jsonschema.validate(json.loads((folder / "report.json").read_text()), SCHEMA)
    stored = load_report(folder)
    nlsense_command("report", folder)
    assert load_report(folder) == stored
    text = nlsense_command("compare", FORMAT_1, folder)
    assert f"Cases: {len(stored.cases)} unchanged." in text
    assert "Re-scored" in nlsense_command("report", folder, "--metric", "accuracy")
