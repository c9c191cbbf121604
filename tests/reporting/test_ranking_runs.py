"""Rankings and gates from real runs, with scripted models."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import jsonschema
import pytest
from generating import AGENTS, fenced, text_of
from model_server import ModelServer, completion, error
from projects import RIGHT, ROOT, WRONG, add_task, then_right, write

from pytest_nlsense.reporting.report import load_report

SCHEMA = json.loads((ROOT / "docs/schemas/report.schema.json").read_text())
ASKS = then_right("from chainstream.llm import get_model\nget_model().query('hello')")
RUN = ("--nlsense-agent-dir=gen_out", "--nlsense-report=out")


def rows(folder="out"):
    return {entry.candidate: entry for entry in load_report(folder).summary}


def test_an_agent_that_hangs_after_the_right_output_fails_the_minimum(pytester):
    add_task(pytester.path)
    hangs = (
        AGENTS["listener"]
        + "    def stop(self):\n        for _ in iter(int, 1):\n            pass\n"
    )
    write(pytester.path, {"gen_out/high_pulse.py": hangs})
    assert pytester.runpytest(*RUN, "--nlsense-timeout=0.3", "--nlsense-fail-under=1").ret == 1
    [case] = load_report("out").cases
    assert (case.status, case.score, rows()["gen_out"].score_all) == ("limit", 1, 0)


def test_the_minimum_names_its_figure(pytester):
    add_task(pytester.path)
    files = {"batch/high_pulse.py": WRONG, "listener/high_pulse.py": AGENTS["listener"]}
    write(pytester.path / "gen_out", files)  # they score 0.857 and 1
    codes = {"0.9": 0, "score_all=0.9": 1, "score_all=0.8": 0, "solved=0.8": 1}
    assert {x: pytester.runpytest(*RUN, f"--nlsense-fail-under={x}").ret for x in codes} == codes
    mistakes = {
        "--nlsense-fail-under=passed=1": "*a number, solved=X or score_all=X*",
        "--nlsense-fail-under=solved=90": "*from 0 to 1*",
        "--nlsense-gate=significant": "*needs a report to test against*",
        "--nlsense-rank-by=score": "*must be solved or score_all*",
        "--nlsense-prices=gen_out/batch/high_pulse.py": "*high_pulse.py:*",
    }
    for option, message in mistakes.items():
        pytester.runpytest(*RUN, option).stderr.fnmatch_lines([message])


@pytest.mark.slow
def test_the_significant_gate_passes_noise_and_fails_a_real_drop(pytester):
    def run(wrong, *options):
        agents = {f"t{n}.py": WRONG if n in wrong else RIGHT for n in range(8)}
        write(pytester.path / "gen_out", agents)
        return pytester.runpytest("--nlsense-agent-dir=gen_out", *options)

    for number in range(8):
        add_task(pytester.path, f"t{number}")
    run([0], "--nlsense-report=out")
    gate = ("--nlsense-baseline=out", "--nlsense-gate=significant")
    assert (run([1, 2], gate[0]).ret, run([1, 2], *gate).ret) == (1, 0)
    result = run(range(8), *gate)
    assert result.ret == 1
    result.stdout.fnmatch_lines(["Significant drop for gen_out: solved went from 0.875 to 0.000*"])


def test_a_request_that_breaks_the_endpoint_removes_no_task(pytester):
    for name in ("easy", "hard", "faulty"):
        add_task(pytester.path, name, reference="raise ValueError" if name == "faulty" else RIGHT)
    files = {"breaker/easy.py": RIGHT, "breaker/hard.py": ASKS.replace("hello", "poison")}
    files |= {f"honest/{name}.py": ASKS for name in ("easy", "hard", "faulty")}
    write(pytester.path / "gen_out", files)
    failure = error(500, headers={"Retry-After": "9999"})
    with ModelServer(lambda request: failure if request.prompt == "poison" else "ok") as server:
        pytester.runpytest(*RUN, "--nlsense-model=m", f"--nlsense-api-url={server.url}")
    assert {name: row.solved for name, row in rows().items()} == {"honest": 1, "breaker": 0.5}
    assert (rows()["breaker"].statuses["broken"], rows()["breaker"].left_out) == (1, ("faulty",))


def test_a_run_shows_unknown_tokens_and_cut_off_replies(pytester):
    add_task(pytester.path)
    write(pytester.path, {"gen_out/high_pulse.py": ASKS})
    with ModelServer(lambda request: completion("Hel", "length", usage=None)) as server:
        options = (*RUN, "--nlsense-model=m", "--nlsense-cache=cache.sqlite")
        asked = pytester.runpytest(*options, f"--nlsense-api-url={server.url}")
    for result in (asked, pytester.runpytest(*options)):
        result.stdout.fnmatch_lines(["Model usage: 1 call *, tokens unknown.", "*cut off at the*"])


def test_the_logs_of_release_0_1_give_what_they_have(pytester):
    shutil.copytree(ROOT / "tests/compat/release_0_1/generation/gen_out", "gen_out")
    add_task(pytester.path)
    pytester.runpytest(*RUN)
    made = rows()["m-cot"].generation
    assert (made.model, made.strategy, made.tokens, made.rounds) == ("m", "cot", 20, 2)
    assert (made.served, made.seconds) == ((), None)


def test_two_evaluations_are_compared_question_by_question(pytester, nlsense_command):
    questions = [{"id": n, "question": f"Q{n}?", "choices": ["x", "y"]} for n in range(40)]
    answers = [{"id": n, "answer": "AB"[n % 2]} for n in range(40)]
    fields = {"id": {"type": "number", "key": True}, "answer": "label"}
    quiz = {"nlsense": 1, "description": "Pick.", "solver": "multiple_choice.py"}
    quiz |= {"metric": "accuracy", "inputs": {"questions": {"items": questions}}}
    quiz |= {"outputs": {"answers": {"fields": fields, "items": answers}}}
    Path("quiz.yaml").write_text(json.dumps(quiz))

    def reply(request):
        number = int(re.search(r"Q(\d+)", request.prompt)[1])
        return "ANSWER: " + ("AB"[number % 2] if request.body["model"] == "oracle" else "A")

    with ModelServer(reply) as server:
        for name in ("guesser", "oracle"):
            model = ("--model", name, "--api-url", server.url)
            nlsense_command("eval", *model, "--datasets", "quiz.yaml", "--work-dir", name)
    assert load_report("guesser").cases[0].answers.correct == "10" * 20
    text = nlsense_command("compare", "guesser/report.json", "oracle/report.json")
    assert re.search(r"0.500 +1.000 .* 40 questions +20 +0 +< 0.001 +B better", text)
    joined = json.loads(nlsense_command("report", "guesser", "oracle", "--json"))
    assert joined["summary"][0]["versus_next"]["verdict"] == "better"


def test_an_agent_that_took_no_request_to_write_is_free(pytester, nlsense_command):
    add_task(pytester.path)
    with ModelServer() as server:
        nlsense_command("generate", "--model=m", f"--api-url={server.url}", "--strategy=direct")
    pytester.runpytest(*RUN)
    made = rows()["m-direct"].generation
    assert (made.strategy, made.tokens, made.rounds) == ("direct", 0, 0)


def scripted_models():
    """Script two models. Of llama's five agents one is right, two are wrong and two crash."""
    right, asked = AGENTS["listener"], Counter()
    agents = [right, *[right.replace("100 <", "100 <=")] * 2, *["raise KeyError\n"] * 2]

    def reply(request):
        model = request.body["model"]
        if "Write no code yet" in request.prompt:
            answer = completion("1. Keep the high readings.", "length")
        elif model.startswith("qwen"):
            answer = completion(fenced(right))
        else:
            asked[text_of(request)] += 1
            answer = completion(fenced(agents[asked[text_of(request)] - 1]))
        answer.body["model"] = f"{model}-q4"
        return answer

    return reply


@pytest.mark.slow
def test_the_manuals_three_commands_give_chainstreams_table(pytester, nlsense_command):
    manual = (ROOT / "docs/reports.md").read_text("utf-8")
    [commands] = re.findall(r"(?s)## A table for a paper.*?```sh\n(.*?)```", manual)
    [prices] = re.findall(r'(?s)```yaml title="prices.yaml"\n(.*?)```', manual)
    add_task(pytester.path)
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    with ModelServer(scripted_models()) as server:
        settings = {"PATH": path, "OPENAI_BASE_URL": server.url}
        settings["PYTEST_XDIST_AUTO_NUM_WORKERS"] = "1"
        subprocess.run(["sh", "-ec", commands], env=os.environ | settings, check=True)
    table = Path("table.tex").read_text("ascii")
    perfect = r"100.0\% & 100.0\% & 100.0\% & 1.000 & 1.000 & 1.000"
    # best@3: of the ten sets of three agents, six have the right one, and four only wrong ones.
    mixed = r"60.0\% & 100.0\% & 100.0\% & 0.543 & 0.943 & 1.000"
    assert table.partition("\\midrule\n")[2].splitlines()[:4] == [
        rf"1 & qwen2.5-coder:7b-cot & {perfect} & 100 \\",
        rf"1 & qwen2.5-coder:7b-zero-shot & {perfect} & 50 \\",
        rf"3 & llama3.1:8b-cot & {mixed} & 100 \\",
        rf"3 & llama3.1:8b-zero-shot & {mixed} & 50 \\",
    ]

    Path("prices.yaml").write_text(prices)
    nlsense_command("report", "ranking", "--prices", "prices.yaml")
    jsonschema.validate(json.loads(Path("ranking/report.json").read_text()), SCHEMA)
    row = rows("ranking")["llama3.1:8b-cot"]
    made = row.generation
    assert (made.model, made.served, made.strategy) == ("llama3.1:8b", ("llama3.1:8b-q4",), "cot")
    assert (made.rounds, made.usage.truncated) == (2, 5) and made.temperature and made.seconds
    assert row.cost.total == pytest.approx((70 * 0.02 + 30 * 0.05) / 1e6)
    page = Path("ranking/report.html").read_text("utf-8")
    assert "<title>llama3.1:8b-cot: solved 0.200 for 0.0000029 EUR</title>" in page

    if not shutil.which("pdflatex"):
        pytest.skip("all but the last step passed: compiling the table needs pdflatex")
    paper = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    paper += r"\begin{table}\input{table}\end{table}\end{document}"
    Path("paper.tex").write_text(paper)
    subprocess.run(["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper"], check=True)
