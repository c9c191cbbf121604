"""`nlsense eval`, `run_task` and `--nlsense-eval`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from model_server import DROP, completion, error, wait_until
from projects import cases_in, write

from pytest_nlsense import NlsenseError, TaskConfig, run_task
from pytest_nlsense.cli import main
from pytest_nlsense.cli._options import parse_generation_config
from pytest_nlsense.gateway.probe import PROMPT as PROBE

NLSENSE = str(Path(sys.executable).with_name("nlsense"))
KEY = "sk-test-0123456789abcdef"
QUIZ = """
    nlsense: 1
    description: Pick the right choice.
    solver: multiple_choice.py
    metric: accuracy
    inputs:
      questions:
        source: ./quiz.jsonl
        fields:
          id: label
          question: {type: text, column: stem}
          choices: json
          answer: {type: number, hidden: true}
    outputs:
      answers:
        fields: {id: {type: label, key: true}, answer: label}
"""


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").split("\n") if line]


@pytest.fixture
def quiz(tmp_path, monkeypatch):
    """Write a task of 100 three-choice questions, whose answers cycle through A, B and C."""
    rows = [
        {"id": f"q{n}", "stem": f" Number {n}? ", "choices": list("xyz"), "answer": n % 3}
        for n in range(100)
    ]
    write(tmp_path, {"quiz.yaml": QUIZ, "quiz.jsonl": "\n".join(map(json.dumps, rows))})
    monkeypatch.chdir(tmp_path)
    return "quiz.yaml"


def number_in(prompt):
    return int(prompt.split("Number ")[1].split("?")[0])


def knows_all(request):
    return f"ANSWER: {'ABC'[number_in(request.prompt) % 3]}"


def options(server, dataset):
    return ["eval", "--model", "org/m", "--api-url", server.url, "--datasets", dataset]


@pytest.mark.slow
def test_all_of_piqa_has_the_published_prompts_and_the_scripted_accuracy(serve, piqa_dir, tmp_path):
    head = (
        "Answer the following multiple choice question. The entire content of your response should "
        "be of the following format: 'ANSWER: [LETTER]' (without quotes) where [LETTER] is one of "
        "A,B.\n\n"
    )
    rows = lines_of(Path(piqa_dir, "valid.jsonl"))
    prompts = [f"{head}{row['goal']}\n\nA) {row['sol1']}\nB) {row['sol2']}" for row in rows]
    labels = list(map(int, Path(piqa_dir, "valid-labels.lst").read_text().split()))
    right = ["ANSWER: {}", "Answer: **{}**", "<think>Hm.</think>({})"]
    replies = [right[n % 3].format("AB"[label]) for n, label in enumerate(labels)]
    replies[1300:1800] = [f"ANSWER: {'BA'[label]}" for label in labels[1300:1800]]
    replies[1800:] = ["Both are fine"] * 38
    script = dict(zip(prompts, replies, strict=True))
    server = serve(lambda request: script.get(request.prompt, ""))

    config = TaskConfig(model="m", api_url=server.url, datasets=["piqa"], work_dir=tmp_path)
    assert run_task(task_cfg=config) == {
        "piqa": {
            "accuracy": 1300 / 1838,
            "interval": pytest.approx([0.6861, 0.7276], abs=1e-4),
            "correct": 1300,
            "total": 1838,
            "unparsed": 38,
        }
    }
    assert sorted(server.prompts) == sorted(prompts)
    lengths = list(map(len, server.prompts))
    assert (round(sum(lengths) / 1838, 2), min(lengths), max(lengths)) == (426.52, 220, 2335)
    for request in server.requests:
        message = {"role": "user", "content": request.prompt}
        assert request.body == {"model": "m", "temperature": 0, "messages": [message]}
    records = lines_of(tmp_path / "questions.jsonl")
    assert [record["correct"] for record in records] == [True] * 1300 + [False] * 538
    assert records[-1] == {
        "format": 1,
        "task": "piqa",
        "id": 1837,
        "prompt": prompts[-1],
        "reply": "Both are fine",
        "answer": None,
        "target": "AB"[labels[-1]],
        "correct": False,
    }


def test_piqa_with_a_bom_and_crlf_gives_the_same_results(serve, piqa_dir, tmp_path, monkeypatch):
    def ask():
        server = serve(lambda request: f"ANSWER: {'AB'[len(request.prompt) % 2]}")
        config = {"model": "m", "api_url": server.url, "datasets": ["piqa"], "limit": 40}
        return run_task(config), sorted(server.prompts)

    clean = ask()
    (tmp_path / "piqa").mkdir()
    for name in ("valid.jsonl", "valid-labels.lst"):
        data = b"\xef\xbb\xbf" + Path(piqa_dir, name).read_bytes().replace(b"\n", b"\r\n")
        (tmp_path / "piqa" / name).write_bytes(data)
    monkeypatch.setenv("NLSENSE_DATA_DIR", str(tmp_path))
    assert ask() == clean


@pytest.mark.parametrize(
    ("labels", "cause"), [(None, "cannot be found"), ("0\n1\n", "has 1 question and")]
)
def test_invalid_piqa_files_say_what_to_put_where(
    serve, tmp_path, monkeypatch, capsys, labels, cause
):
    write(tmp_path, {"piqa/valid.jsonl": '{"goal": "g", "sol1": "a", "sol2": "b"}'})
    if labels:
        write(tmp_path, {"piqa/valid-labels.lst": labels})
    monkeypatch.setenv("NLSENSE_DATA_DIR", str(tmp_path))
    assert main(options(serve(), "piqa")) == 2
    stderr = capsys.readouterr().err
    assert cause in stderr
    assert "Put valid.jsonl and valid-labels.lst from https://" in stderr
    assert f" in {tmp_path / 'piqa'}." in stderr


@pytest.mark.parametrize(("threshold", "status"), [("0.6", "passed"), ("0.7", "mismatch")])
def test_pytest_passes_or_fails_the_model(pytester, serve, threshold, status, monkeypatch):
    rows = (json.dumps({"goal": f"g{n}", "sol1": "a", "sol2": "b"}) for n in range(3))
    files = {"piqa/valid.jsonl": "\n".join(rows), "piqa/valid-labels.lst": "0\n0\n1"}
    monkeypatch.setenv("NLSENSE_DATA_DIR", str(write(pytester.path, files)))
    model = ["--nlsense-model", "org/m", "--nlsense-api-url", serve("ANSWER: A").url]
    limits = ["--nlsense-threshold", threshold, "--nlsense-report", "out"]
    result = pytester.runpytest_subprocess("--nlsense-eval", "piqa", *model, *limits)
    case = cases_in("out")["piqa[batch-org/m]"]
    assert (case["status"], case["score"], result.ret) == (status, 2 / 3, status != "passed")


def test_the_command_prints_a_table_or_json(serve, quiz, capsys):
    server = serve(lambda request: "Hm." if number_in(request.prompt) < 2 else knows_all(request))
    more = ["--limit", "10", "--eval-type", "openai_api", "--generation-config", "max_tokens=8"]
    assert main([*options(server, quiz), *more]) == 0
    printed = capsys.readouterr()
    row = " ".join(printed.out.splitlines()[1].split())
    assert row == "org/m quiz 0.8000 0.4902 to 0.9433 8 10 2"
    assert "10 calls, 0 from the reply cache; 70 prompt and 30 completion tokens." in printed.out
    assert printed.err == "quiz: 10/10\n"
    assert server.requests[0].body["max_tokens"] == 8
    assert main([*options(server, quiz), "--json"]) == 0
    config = TaskConfig(model="org/m", api_url=server.url, datasets=[quiz])
    assert json.loads(capsys.readouterr().out) == run_task(config)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_bar(serve, quiz):
    screen, terminal = os.openpty()
    command = [NLSENSE, *options(serve(knows_all), quiz), "--limit", "5"]
    environment = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"}
    shown = b""
    with subprocess.Popen(command, stderr=terminal, stdout=subprocess.PIPE, env=environment):
        os.close(terminal)
        with open(screen, "rb", buffering=0) as reader:
            while b"5/5" not in shown and (more := reader.read(4096)):
                shown += more
    assert b"5/5" in shown
    assert "━".encode() in shown


@pytest.mark.parametrize(("limit", "asked"), [(1, 1), (7, 7), (0.29, 29), (1.0, 100), (500, 100)])
def test_the_limit_is_the_first_n_or_a_fraction(serve, quiz, limit, asked):
    server = serve(knows_all)
    found = run_task({"model": "m", "api_url": server.url, "datasets": quiz, "limit": limit})
    assert (found["quiz"]["correct"], found["quiz"]["total"]) == (asked, asked)
    assert sorted(map(number_in, server.prompts)) == list(range(asked))
    assert all("A,B,C.\n\n Number" in prompt for prompt in server.prompts)


def test_the_limit_also_applies_to_inline_answers(serve, quiz):
    answers = [{"id": f"q{n}", "answer": "ABC"[n % 3]} for n in reversed(range(100))]
    Path(quiz).write_text(Path(quiz).read_text() + f"    items: {json.dumps(answers)}\n")
    config = TaskConfig(model="m", api_url=serve(knows_all).url, datasets=[quiz], limit=5)
    assert run_task(config)["quiz"]["accuracy"] == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"answer": 2', '"answer": 3', "answer 3, not one of A, B, C"), ("q1", "q2", "Two questions")],
)
def test_a_invalid_answer_key_is_an_error(serve, quiz, old, new, message):
    Path("quiz.jsonl").write_text(Path("quiz.jsonl").read_text().replace(old, new, 1))
    server = serve()
    with pytest.raises(NlsenseError, match=message):
        run_task(TaskConfig(model="m", api_url=server.url, datasets=[quiz]))
    assert server.requests == []


def refusing(numbers, refusal):
    def script(request):
        if request.prompt == PROBE:
            return "OK"
        return refusal if number_in(request.prompt) in numbers else knows_all(request)

    return script


def test_spent_credit_gives_no_score_and_resuming_asks_the_rest(serve, quiz, capsys):
    server = serve([knows_all] * 20 + [error(400, "Your credit balance is too low.")])
    command = [*options(server, quiz), "--json", "--limit", "40", "--work-dir", "out", "--resume"]
    assert main(command) == 2
    assert "credit balance" in capsys.readouterr().err
    server.script = knows_all
    assert main(command) == 0
    assert json.loads(capsys.readouterr().out)["quiz"]["correct"] == 40


def test_cut_off_replies_are_reported_by_the_command_and_by_run_task(serve, quiz, capsys, caplog):
    server = serve([completion("[THINK]ANSWER: A", "length")])
    assert main([*options(server, quiz), "--json", "--limit", "3"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["quiz"]["unparsed"] == 3
    assert "3 of the replies were cut off" in printed.err
    run_task(TaskConfig(model="m", api_url=server.url, datasets=[quiz], limit=2))
    assert "2 of the replies were cut off" in caplog.text


def test_one_refused_question_is_unparsed_and_all_refused_is_an_error(serve, quiz):
    def ask(script):
        return run_task(TaskConfig(model="m", api_url=serve(script).url, datasets=[quiz], limit=4))

    refusal = error(403, "Not this one.")
    found = ask(refusing(range(1), refusal))
    assert (found["quiz"]["correct"], found["quiz"]["unparsed"]) == (3, 1)
    with pytest.raises(NlsenseError, match="Not this one"):
        ask(refusing(range(4), refusal))


def test_refusals_are_reported_and_resuming_asks_them_again(serve, quiz, capsys):
    server = serve(refusing(range(5, 20), error(400, "It was flagged.")))
    command = [*options(server, quiz), "--json", "--limit", "20", "--work-dir", "out", "--resume"]
    assert main(command) == 0
    stderr = capsys.readouterr().err
    assert "refused 15 requests" in stderr and "It was flagged." in stderr
    assert "refused 15 calls" in Path("out/report.html").read_text()
    server.script = knows_all
    server.requests.clear()
    assert main(command) == 0
    printed = capsys.readouterr()
    assert (json.loads(printed.out)["quiz"]["correct"], len(server.requests)) == (20, 15)
    assert "refused" not in printed.err


def test_comparing_runs_with_different_limits_says_so(serve, quiz, capsys):
    for limit in "24":
        main([*options(serve(knows_all), quiz), "--limit", limit, "--work-dir", limit])
    capsys.readouterr()
    main(["compare", "2", "4"])
    assert "different questions: --limit is 2 in A and 4 in B" in capsys.readouterr().out


@pytest.mark.parametrize("typo", [["--api_key", KEY], [f"--apikey={KEY}"], [KEY]])
def test_a_mistyped_option_does_not_show_the_key(typo, capsys):
    with pytest.raises(SystemExit):
        main(["eval", *typo])
    stderr = capsys.readouterr().err
    assert KEY not in stderr and typo[0][:3] in stderr.rpartition("arguments:")[2]


def test_an_outage_gives_no_score_and_resuming_asks_the_rest(serve, quiz, capsys):
    server = serve([knows_all] * 60 + [DROP])
    command = [*options(server, quiz), "--json", "--eval-batch-size", "1"]
    assert main([*command, "--work-dir", "out"]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("the connection was dropped")) == ("", 1)
    assert [(case["status"], case["score"]) for case in cases_in("out").values()] == [
        ("broken", None)
    ]
    answered = server.prompts[:60]
    server.script = knows_all
    for asked in (100 - len(answered), 0):
        server.requests.clear()
        assert main([*command, "--use-cache", "out"]) == 0
        assert json.loads(capsys.readouterr().out)["quiz"]["correct"] == 100
        assert len(server.requests) == asked
        assert len(lines_of("out/questions.jsonl")) == 100


def test_a_killed_run_resumes_and_asks_again_only_what_was_in_flight(serve, quiz, capsys):
    def stalls_half_way(request):
        if server.requests.index(request) >= 50:
            first.wait()
        return knows_all(request)

    server = serve(stalls_half_way, key=KEY)
    command = [*options(server, quiz), "--api-key", KEY, "--work-dir", "out", "--json"]
    with subprocess.Popen([NLSENSE, *command]) as first:
        try:
            wait_until(lambda: len(server.requests) == 58, 120)
        finally:
            first.kill()
    answered, server.script = set(server.prompts[:50]), knows_all
    assert main([*command, "--resume"]) == 0
    assert json.loads(capsys.readouterr().out)["quiz"]["correct"] == 100
    assert len(server.requests) == 108
    assert answered.isdisjoint(server.prompts[50:])
    assert not [path for path in Path("out").iterdir() if KEY.encode() in path.read_bytes()]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"eval_type": "llm_ckpt"}, "'llm_ckpt' is not supported"),
        ({"dataset_args": {}}, "does not support the option 'dataset_args'"),
        ({"datasets": ["piqq"]}, "Did you mean 'piqa'"),
        ({"datasets": ["rest_reminder"]}, "has no `solver`"),
        ({"datasets": []}, "Name a data set"),
        ({"model": None}, "Name the model"),
        ({"api_url": None}, "no default host"),
        ({"limit": 0}, "The limit is"),
        ({"limit": 2.5}, "The limit is"),
        ({"limit": "10"}, "The limit is"),
        ({"resume": True}, "needs --work-dir"),
        ({"use_cache": "nowhere"}, "not an earlier run's folder"),
    ],
)
def test_a_bad_config_is_refused_by_name(quiz, dead_url, changes, message):
    with pytest.raises(NlsenseError, match=message):
        run_task({"model": "m", "api_url": dead_url, "datasets": [quiz]} | changes)


def test_a_users_own_questions_file_is_never_replaced(quiz, dead_url):
    write("data", {"questions.jsonl": '{"id": 1}'})
    with pytest.raises(NlsenseError, match="was not written by pytest-nlsense"):
        run_task(TaskConfig(model="m", api_url=dead_url, datasets=[quiz], work_dir="data"))
    assert Path("data/questions.jsonl").read_text() == '{"id": 1}'


def test_an_unsupported_evalscope_option_is_refused_by_name(capsys):
    with pytest.raises(SystemExit):
        main(["eval", "--datasets", "piqa", "--dataset-args", "{}"])
    assert "--dataset-args" in capsys.readouterr().err


def test_a_config_does_not_show_its_key():
    assert KEY not in repr(TaskConfig(api_key=KEY, api_url=f"http://me:{KEY}@host"))


def test_the_generation_config_is_json_or_key_value_pairs():
    config = {"do_sample": True, "top_p": 0.5, "stop": ["a", "b"], "effort": "low"}
    assert parse_generation_config(json.dumps(config)) == config
    assert parse_generation_config('do_sample=True, top_p=0.5,stop=["a","b"],effort=low') == config
    for text in ("{top_p: 1}", "greedy"):
        with pytest.raises(NlsenseError, match="takes a JSON object"):
            parse_generation_config(text)


def test_a_run_of_release_0_1_is_paired_by_question(serve, quiz, capsys):
    for folder, script in (("old", "ANSWER: A"), ("new", knows_all)):
        run_task(TaskConfig(model="m", api_url=serve(script).url, datasets=[quiz], work_dir=folder))
    [case] = lines_of("old/cases.jsonl")
    report = json.loads(Path("old/report.json").read_text())
    for each in (case, *report["cases"]):
        del each["answers"], each["faulty_task"]
    write(Path("old"), {"cases.jsonl": json.dumps(case), "report.json": json.dumps(report)})
    main(["compare", "old", "new"])
    assert "100 questions 66 0 < 0.001 B better" in " ".join(capsys.readouterr().out.split())
    main(["report", "old", "--json"])
    assert json.loads(capsys.readouterr().out)["cases"][0]["answers"]["correct"][:4] == "1001"
