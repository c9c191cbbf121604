"""Joined runs, exports, and prices."""

import csv
import io
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from msgspec.structs import replace
from report_samples import ALERTS, HOSTILE, case, report_of, task, write_folder

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.reporting.cost import Generation, Origin, Price, Prices
from pytest_nlsense.reporting.formats.tables import View, tables
from pytest_nlsense.reporting.formatting import format_money, format_percent, format_score
from pytest_nlsense.reporting.prices import read_prices
from pytest_nlsense.result import Usage

RELEASED = Path(__file__).parents[1] / "compat/release_0_1/project/report"
FORMATS = ("--markdown", "--latex", "--csv", "--json")
PACK = {"mine": "0123456789abcdef"}


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def records(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_runs_are_joined_and_left_unchanged(nlsense_command):
    write_folder("a", [case("t", 0.5, "x", code="# x's code")], packs=PACK)
    write_folder("b", [case("t", 1, "y")], packs={"renamed": PACK["mine"]})
    before = [files_in(Path(name)) for name in "ab"]
    assert "--out DIR, --markdown" in nlsense_command("report", "a", "b", fails=True)
    assert "contains another run" in nlsense_command("report", "a", "b", "--out", "a", fails=True)
    nlsense_command("report", "a", "b", "--out", "both")
    assert [files_in(Path(name)) for name in "ab"] == before
    for sources in (["both"], ["a/report.json", "b"]):
        rows = records(nlsense_command("report", *sources, "--csv"))
        assert [(row["rank"], row["candidate"]) for row in rows] == [("1", "y"), ("2", "x")]
    assert "not clear" in nlsense_command("compare", "both")


def test_shards_are_one_candidate_and_reruns_are_two(nlsense_command):
    for name, each in {"a": case("t0", 1), "b": case("t1", 0), "c": case("t0", 0)}.items():
        write_folder(name, [each])
    [row] = records(nlsense_command("report", "a", "b", "--csv"))
    assert (row["candidate"], row["solved"], row["tasks"]) == ("a", "0.500", "2")
    report = json.loads(nlsense_command("report", "a", "c", "--json"))
    assert [each["id"] for each in report["cases"]] == ["t0[batch-a/a]", "t0[batch-c/a]"]


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"packs": {"mine": "f" * 16}}, "packs (0123456789ab and ffffffffffff)"),
        ({"options": {"seed": [0, 1]}}, "the seeds (0 and 0,1)"),
        ({"options": {"metric": "accuracy"}}, "the metric (not set and accuracy)"),
        ({"options": {"split": "practice"}}, "the split (test and practice)"),
        ({"options": {"deadlines": True}}, "deadlines (off and on)"),
        ({"options": {"threshold": 0.5}}, "threshold option (not set and 0.5)"),
        ({"tasks": [task("t"), task("more")]}, "tasks that x was not run on: more"),
    ],
)
def test_runs_that_cannot_be_compared_are_refused_by_name(nlsense_command, keys, problem):
    tasks = [task("t", outputs=(replace(ALERTS, deadline=5.0),))]
    write_folder("monday", [case("t", 1, "x")], tasks, packs=PACK)
    write_folder("tuesday", [case("t", 1, "y")], **{"tasks": tasks, "packs": PACK} | keys)
    error = nlsense_command("report", "monday", "tuesday", "--out", "both", fails=True)
    assert "monday and tuesday cannot be ranked together" in error and problem in error
    assert not Path("both").exists()


def test_every_export_names_the_conditions(nlsense_command):
    options = {"seed": [3, 4], "split": "practice", "deadlines": True}
    write_folder("out", [case("t", seed=3), case("t", seed=4)], options=options, packs=PACK)
    expected = {"metric": "aligned", "seeds": "3, 4", "suite": "core", "split": "practice"}
    expected |= {"deadlines": "on", "pack": "mine 0123456789ab"}
    assert json.loads(nlsense_command("report", "out", "--json"))["conditions"] == expected
    for layout in ([], ["--by", "mode"]):
        [row] = records(nlsense_command("report", "out", "--csv", *layout))
        assert expected.items() <= row.items()
        for kind in ("--markdown", "--latex"):
            text = nlsense_command("report", "out", kind, *layout).lower()
            assert [
                key for key in expected if f"{key}: {expected[key].split()[0]}" not in text
            ] == []


@pytest.mark.parametrize("gap", [None, "skipped", "broken", "faulty", "unfinished"])
def test_a_ranking_with_a_gap_is_provisional_in_every_format(nlsense_command, gap):
    cases = [case("t", 1), case("u", 0.5, status=gap if gap in ("skipped", "broken") else None)]
    unreadable = ["bad"] if gap == "faulty" else []
    write_folder("out", cases, unreadable=unreadable, finish=gap != "unfinished")
    terminal = nlsense_command("report", "out")
    markdown, latex, table, data = (nlsense_command("report", "out", kind) for kind in FORMATS)
    marks = [
        "PROVISIONAL" in terminal,
        "**PROVISIONAL" in markdown,
        r"\footnotesize \textbf{PROVISIONAL" in latex,
        records(table)[0]["provisional"] == "True",
        json.loads(data)["summary"][0]["provisional"],
        '<p class="warning">PROVISIONAL' in Path("out/report.html").read_text("utf-8"),
        "PROVISIONAL" in nlsense_command("compare", "out", "out"),
    ]
    assert marks == [bool(gap)] * len(marks)


def test_any_k_can_be_asked_for(nlsense_command):
    scores = [0.2, 1, 0.4, 0.6]
    write_folder("out", [case("t", score, sample=n) for n, score in enumerate(scores, 1)])
    [row] = records(nlsense_command("report", "out", "--k", "2,4", "--k", "9", "--csv"))
    assert [row[f"expected_best_{k}"] for k in (2, 4, 9)] == ["0.767", "1.000", ""]
    assert (row["pass_at_2"], row["best_of_2"], row["pass_all_2"]) == ("0.500", "1.000", "0.000")
    assert "No figure for k = 9" in nlsense_command("report", "out", "--k=9", "--markdown")
    mistakes = {
        "--k takes whole numbers": ["--k", "0"],
        "Did you mean 'solved'": ["--columns", "solvd"],
        "Leave out --columns": ["--columns", "solved", "--csv"],
    }
    for message, words in mistakes.items():
        assert message in nlsense_command("report", "out", *words, fails=True)


def test_every_format_rounds_alike(nlsense_command):
    write_folder("out", [case("t", 0.8125)])
    texts = [nlsense_command("report", "out", *kind) for kind in ([], *zip(FORMATS[:3]))]
    page = Path("out/report.html").read_text("utf-8")
    assert all("0.812" in text and "0.813" not in text for text in [*texts, page])
    assert '0.8125,"0.812"' in page  # its scripts are given the rounded text
    for thousandths in range(1000):
        value = thousandths / 1000 + 0.0005
        assert float(format_percent(value)[:-1]) == pytest.approx(100 * float(format_score(value)))
    assert (format_score(-1e-17, "+"), format_money(0.000123, "EUR")) == ("+0.000", "0.00012 EUR")


def test_names_stay_text_in_csv(nlsense_command):
    write_folder("out", [case("t", 1, HOSTILE)])
    assert records(nlsense_command("report", "out", "--csv"))[0]["candidate"].startswith("'=1+1")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_default_latex_tables_fit_the_width_of_a_page(nlsense_command):
    names = ["qwen2.5-coder:7b-zero-shot", "Meta-Llama-3.1-8B-Instruct-cot"]
    cases = [case(t, n / 5, name, sample=n) for name in names for t in "tu" for n in range(1, 6)]
    made = Generation(model="qwen2.5-coder:7b", served=("qwen2.5-coder:7b-q4",), strategy="cot")
    write_folder("out", cases, origins=[Origin("core", name, "batch", made) for name in names])
    body = nlsense_command("report", "out", "--latex")
    assert all(title in body for title in ("vs next", "first@", "cut off"))
    preamble = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    Path("paper.tex").write_text(f"{preamble}\n{body}\\end{{document}}", "ascii")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_any_name_compiles_as_latex(nlsense_command):
    name = HOSTILE + " \\input{x} ~^`-- 中文 ðñç«"
    tasks = [task("t", domain="[a]", tags=("*b",))]
    cases = [case("t", 0.5, name, sample=n) for n in (1, 2, 3)]
    write_folder("out", cases, tasks, unreadable=[name], packs={name: "0" * 64})
    layouts = ([], ["--by", "domain"], ["--by", "tag"], ["--by", "difficulty"], ["--by", "task"])
    body = "\n".join(nlsense_command("report", "out", "--latex", *each) for each in layouts)
    preamble = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    Path("paper.tex").write_text(f"{preamble}\n{body}\\end{{document}}", "ascii")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout


def test_a_report_of_release_0_1_shows_what_it_lacks_as_unknown(nlsense_command):
    columns = "solved,model,tokens,seconds,latency,cost,run_tokens"
    text = nlsense_command("report", RELEASED / "report.json", "--columns", columns)
    assert text.splitlines()[1].split() == ["1", "asks", "1.000", *["unknown"] * 5, "60"]


def costs(generation, usage, models=("small",)):
    prices = Prices("USD", {"small": Price(1, 2), "big-2026": Price(10, 40)})
    origins = [Origin("core", "a", "batch", generation)] if generation else []
    model = {"models": dict(zip(("text", "image"), models, strict=False))}
    report = report_of([case("t", usage=usage)], origins=origins, prices=prices, model=model)
    columns = ["tokens", "run_tokens", "generation_cost", "run_cost", "cost"]
    return tables(report, View(columns=columns))[0].rows[1][2:]


def test_tokens_become_money_and_unknown_never_becomes_zero():
    big = Generation(model="big", served=("big-2026",), usage=Usage(9, 0, 200_000, 47_000))
    run, unknown = Usage(4, 0, 100_000, 10_000), ["unknown"]
    assert costs(big, run) == ["247,000", "110,000", "3.88 USD", "0.12 USD", "4.00 USD"]
    assert costs(big, Usage())[1:] == ["0", "3.88 USD", "0.00 USD", "3.88 USD"]
    assert costs(big, run, ["small", "big-2026"])[3:] == unknown * 2
    for usage in (replace(run, unknown=1), Usage(calls=4)):  # the second is as 0.1 stored it
        assert costs(big, usage)[1:] == ["unknown", "3.88 USD", *unknown * 2]
    for generation in (None, replace(big, agents=2, unlogged=1)):
        assert costs(generation, run) == ["unknown", "110,000", "unknown", "0.12 USD", "unknown"]
    assert costs(replace(big, served=()), run)[::2] == ["247,000", *unknown * 2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_prices_file_is_read(encoding):
    text = "currency: €\r\nllama3:8b: {input: 0, output: 1e-1}\r\no/m:\r\n  input: 2\r\n  output: 3"
    Path("prices.yaml").write_bytes(text.encode(encoding))
    models = {"llama3:8b": Price(0, 0.1), "o/m": Price(2, 3)}
    assert read_prices(Path("prices.yaml")) == Prices("€", models)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("b: {input: $1, output: 2}", "`input` is '$1'"),
        ("b: {input: -1, output: 2}", "`input` is -1"),
        ("b: {input: true, output: 2}", "`input` is True"),
        ("b: {input: 0,5, output: 2}", "write 0.5 for 0,5"),
        ("b: {input: 1}", "no `output` price"),
        ("b: {input: 1, ouput: 2}", "Did you mean 'output'"),
        ("b: 3", "a model needs an `input`"),
        ("a: {input: 1, output: 2}", "also on line 2"),
        ("b: {input: 1, output: 2", "not valid YAML"),
        ("currency: 5", "`currency` must be"),
    ],
)
def test_a_malformed_prices_file_names_its_line(line, problem):
    Path("prices.yaml").write_text(f"# prices\na: {{input: 1, output: 2}}\n{line}\n")
    with pytest.raises(NlsenseError, match=r"^prices\.yaml:3: ") as raised:
        read_prices(Path("prices.yaml"))
    assert problem in str(raised.value)
