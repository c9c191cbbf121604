import json
import shlex
from pathlib import Path

import pytest
from generating import AGENTS, fenced, nlsense, solver, text_of
from model_server import ModelServer, completion, error
from projects import TASK, add_task, cases_in, write

RIGHT = fenced(AGENTS["batch"])
AGENT = Path("gen_out/m-zero-shot/batch/high_pulse.py")


@pytest.fixture
def server():
    with ModelServer(solver) as server:
        yield server


@pytest.fixture
def generate(project, capsys, server):
    def generate(*words, model="m", modes=("batch",)):
        mode_options = [word for mode in modes for word in ("--mode", mode)]
        return nlsense(
            capsys, "generate", "--model", model, "--api-url", server.url, *mode_options, *words
        )

    return generate


def statuses(project, *options):
    project.runpytest("--nlsense-agent-dir=gen_out", "--nlsense-report=report", *options)
    return {name: case["status"] for name, case in cases_in("report").items()}


def files():
    return sorted(
        path.name for path in Path("gen_out").rglob("*") if path.suffix in (".py", ".tmp")
    )


@pytest.mark.parametrize(
    ("strategy", "each"),
    [("zero-shot", 1), ("few-shot", 1), ("cot", 2), ("feedback", 1), ("direct", 0)],
)
def test_every_strategy_in_every_mode_passes(project, generate, server, strategy, each):
    assert generate("--strategy", strategy, modes=AGENTS).code == 0
    assert len(server.requests) == len(AGENTS) * each
    assert statuses(project, "--nlsense-model=m", f"--nlsense-api-url={server.url}") == {
        f"high_pulse[{mode}-m-{strategy}]": "passed" for mode in AGENTS
    }


def test_default_modes_and_the_next_command(project, generate):
    result = generate(modes=())
    generate("--strategy", "direct", "--out", "other", modes=())
    assert Path("gen_out/m-zero-shot/listener/high_pulse.py").read_text() == AGENTS["listener"]
    assert Path("other/m-direct/batch/high_pulse.py").exists()
    assert "1 request; 7 prompt and 3 completion tokens" in result.out
    assert "agents: 1/1" in result.err
    project.runpytest(*shlex.split(result.out.splitlines()[-1])[1:]).assert_outcomes(passed=1)


def test_model_names_become_candidates(project, generate):
    names = {
        "openai/gpt-4o": "openai/gpt-4o",
        "qwen2.5:7b": "qwen2.5:7b",
        "../../_up/.x.gguf": "up/x.gguf",
        "/heart/batch/m": "heart-batch-m",
    }
    for model in names:
        assert generate(model=model).code == 0
    assert set(statuses(project)) == {f"high_pulse[batch-{x}-zero-shot]" for x in names.values()}


def test_samples_are_independent_requests(project, generate, server):
    generate("--samples", 3)
    generate("--samples", 4)
    assert [request.body["temperature"] for request in server.requests] == [0.8] * 4
    assert set(statuses(project)) == {f"high_pulse[batch-m-zero-shot-sample{n}]" for n in "1234"}


def test_the_temperature_is_zero_unless_the_config_says_otherwise(generate, server):
    generate()
    generate("--candidate", "b", "--samples", 2, "--generation-config", "temperature=0.3")
    assert [request.body["temperature"] for request in server.requests] == [0, 0.3, 0.3]


def test_the_log_has_the_conversation_and_no_key(generate, server):
    server.key = "sk-very-secret"
    generate("--strategy", "cot", "--api-key", server.key)
    log = json.loads(Path("gen_out/m-cot/_log/batch/high_pulse.json").read_bytes())
    assert [each["messages"] for each in log["exchanges"]] == [
        request.body["messages"] for request in server.requests
    ]
    assert log["exchanges"][1]["messages"][1]["content"] == "1. Keep the high readings."
    assert (log["format"], log["usage"]["prompt_tokens"]) == (1, 14)
    assert not any(server.key in file.read_text() for file in Path("gen_out").rglob("*.json"))


def test_a_reply_with_no_code_gives_a_file_that_fails(project, generate, server):
    server.script = [completion("I was about to", finish_reason="length")]
    result = generate()
    assert "No code in the reply" in result.err and "truncated" in result.err
    assert list(statuses(project).values()) == ["error"]


def test_nothing_is_overwritten_without_force(generate, server):
    generate()
    AGENT.write_text("# mine")
    assert "Kept 1" in generate().out
    assert (AGENT.read_text(), len(server.requests)) == ("# mine", 1)
    generate("--force")
    assert (AGENT.read_text(), len(server.requests)) == (AGENTS["batch"], 2)
    AGENT.unlink()
    generate()
    assert (AGENT.read_text(), len(server.requests)) == (AGENTS["batch"], 3)


def test_after_an_outage_only_missing_replies_are_requested(project, generate, server):
    for name in "abc":
        add_task(project.path, name)
    server.script = [solver] * 5 + [error(503)]
    options = ["--strategy", "cot", "--concurrency", 1, "--generation-config", "retries=0"]
    result = generate(*options)
    assert result.code == 2 and "503" in result.err and "Run the command again" in result.err
    assert len(files()) < 3
    assert all(file.read_text() == AGENTS["batch"] for file in Path("gen_out").rglob("*.py"))
    answered = [text_of(request) for request in server.requests[:5]]
    server.script, server.requests = solver, []
    assert generate(*options).code == 0
    assert len({*answered, *map(text_of, server.requests)}) == 5 + len(server.requests) == 8
    assert files() == ["a.py", "b.py", "c.py", "high_pulse.py"]


def test_an_outage_under_force_names_the_remaining_tasks(project, generate, server):
    add_task(project.path, "second")
    generate()
    server.script, server.requests = [solver, error(401)], []
    result = generate("--force", "--concurrency", 1)
    assert result.code == 2 and result.err.partition("only these tasks: ")[2] in (
        "second\n",
        "high_pulse\n",
    )
    assert files() == ["high_pulse.py", "second.py"]


def test_an_example_call_is_left_out_and_logged(generate, server):
    server.script = fenced(AGENTS["batch"] + "\nprint(process_data({}))\n")
    assert generate().code == 0
    assert AGENT.read_text() == AGENTS["batch"]
    log = json.loads(Path("gen_out/m-zero-shot/_log/batch/high_pulse.json").read_text())
    assert log["left_out"] == "print(process_data({}))"


def test_a_truncated_prompt_is_reported(generate, server):
    server.script = [completion(RIGHT, usage={"prompt_tokens": 64, "completion_tokens": 9})]
    assert "OLLAMA_CONTEXT_LENGTH" in generate().err


def test_a_rejected_revision_is_reported_and_logged(generate, server):
    draft = fenced("def process_data(x):\n    1 / 0\n")
    server.script = [draft, error(400, "Context is full."), "OK"]
    result = generate("--strategy", "feedback")
    assert result.code == 0 and "earlier draft was kept" in result.err and "is full" in result.err
    assert "is full" in Path("gen_out/m-feedback/_log/batch/high_pulse.json").read_text()


def test_a_rejected_request_or_an_invalid_task_skips_only_its_agent(project, generate, server):
    add_task(project.path, "wordy")
    add_task(project.path, "lost", task=TASK.replace("vitals.csv", "lost.csv"))
    add_task(project.path, "typo", task=TASK + "    difficlty: easy\n")
    add_task(project.path, "outside", task=TASK + "    agent: ../../../outside\n")
    server.script = lambda request: error(400, "Too long.") if "wordy" in request.prompt else RIGHT
    result = generate()
    assert (result.code, files()) == (1, ["high_pulse.py"])
    assert all(word in result.err for word in ("Too long.", "lost.csv", "difficlty", "../outside"))


def test_one_candidate_never_mixes_settings(project, generate, server):
    add_task(project.path, "second")
    generate()
    warmer = ["--generation-config", "temperature=1"]
    for words in (warmer, [*warmer, "--force", "second"], ["--framework", "langchain"]):
        result = generate(*words)
        assert result.code == 2 and "made with other settings" in result.err
    assert len(server.requests) == 2
    server.script = [error(401)]
    assert generate(*warmer, "--force").code == 2
    assert not AGENT.exists()
    assert Path("gen_out/m-zero-shot/_log/previous/batch/high_pulse.py").exists()
    server.script = solver
    assert generate().code == 0  # with no agent left, there is nothing to mix with


def test_scenarios_share_an_agent_and_a_solver_task_must_be_named(project, generate):
    add_task(project.path, "at_night", task=TASK + "    agent: high_pulse\n")
    add_task(project.path, "quiz", task=TASK + "    solver: multiple_choice.py\n")
    generate()
    assert files() == ["high_pulse.py"]
    generate("quiz")
    assert files() == ["high_pulse.py", "quiz.py"]


def test_requests_are_concurrent_up_to_the_limit(generate, server):
    server.delay = 0.3
    generate("--samples", 8, "--concurrency", 3)
    assert server.max_in_flight == 3


def test_a_cache_replays_with_no_endpoint(generate, capsys):
    generate("--cache", "replies.sqlite", "--out", "first")
    nlsense(capsys, "generate", "--model", "m", "--cache", "replies.sqlite", "--mode", "batch")
    assert AGENT.read_text() == AGENTS["batch"]


class TestFeedback:
    RAISES = fenced(
        AGENTS["batch"].replace('["bpm"]', '["pulse"]').replace(":\n", ":\n    print('hi')\n")
    )
    SILENT = fenced("def process_data(input_streams):\n    return {'alarms': [1]}\n")
    WRONG = AGENTS["batch"].replace("100", "0")

    def run(self, generate, server, script, *words):
        server.script = script
        assert generate("--strategy", "feedback", *words).code == 0
        return Path("gen_out/m-feedback/batch/high_pulse.py").read_text()

    def test_it_revises_until_an_agent_emits_even_if_wrong(self, generate, server):
        assert (
            self.run(generate, server, [self.RAISES, self.SILENT, fenced(self.WRONG)]) == self.WRONG
        )
        _, second, third = server.prompts
        assert "KeyError" in second and "<high_pulse.py>:3" in second and "    hi" in second
        assert "Did you mean 'alerts'?" in third
        assert [len(request.body["messages"]) for request in server.requests] == [1, 3, 5]

    def test_rounds_limit_the_revisions(self, generate, server):
        assert "pulse" in self.run(generate, server, [self.RAISES], "--rounds", 2)
        assert len(server.requests) == 3

    def test_a_conversation_that_grows_too_long_keeps_its_last_agent(self, generate, server):
        assert "pulse" in self.run(generate, server, [self.RAISES, error(400, "Too long."), "OK"])

    def test_it_runs_in_the_sandbox_on_another_seed(self, project, generate, server):
        rows = "".join(f"{1_767_225_600 + n},{n}\n" for n in range(1000))
        task = TASK.replace("at: time,", "at: {type: time, format: epoch_s},")
        add_task(project.path, task=task + "    sample: {consecutive: 3}\n")
        write(project.path, {"raw_data/vitals.csv": f"at,bpm\n{rows}"})
        mark = project.path / "mark"
        code = f"def process_data(x):\n    print(x)\n    open({str(mark)!r}, 'w')\n"
        self.run(generate, server, [fenced(code), fenced(self.WRONG)])
        assert "PermissionError" in server.prompts[1] and not mark.exists()
        from pytest_nlsense import run_agent

        scored = run_agent("high_pulse", code=code).stdout.strip()
        assert "'bpm'" in server.prompts[1] and scored not in server.prompts[1]

    def test_it_needs_no_reference(self, project, generate, server):
        (project.path / "reference_agents/heart/high_pulse.py").unlink()
        assert self.run(generate, server, [RIGHT]) == AGENTS["batch"]


class TestPrompts:
    @pytest.mark.parametrize(
        ("strategy", "requests"),
        [("zero-shot", "2"), ("cot", "4"), ("feedback", "2 to 8"), ("direct", "0")],
    )
    def test_a_dry_run_counts_and_does_nothing(self, generate, server, strategy, requests):
        result = generate("--dry-run", "--strategy", strategy, "--samples", 2)
        assert result.out.endswith(f"Dry run: {requests} requests would be made, for 2 agents.\n")
        assert not server.requests and not Path("gen_out").exists()

    def test_a_dry_run_prints_what_is_sent(self, generate, server, capsys):
        dry = nlsense(capsys, "generate", "--dry-run", "--mode", "batch").out
        generate()
        assert server.prompts[0] in dry
        assert nlsense(capsys, "show", "high_pulse").out in server.prompts[0]
        assert (
            "0 requests would be made, for 0 agents; 1 already there" in generate("--dry-run").out
        )

    def test_a_template_can_be_replaced(self, generate, server, capsys):
        nlsense(capsys, "generate", "--copy-templates", "mine")
        Path("mine/answer.md").write_text("Be brief about {{ task.name }}.", "utf-16")
        assert "Copied 0" in nlsense(capsys, "generate", "--copy-templates", "mine").out
        server.script = RIGHT
        generate("--templates", "mine")
        assert server.prompts[0].endswith("Be brief about high_pulse.")
        assert "templates was" in generate().err

    @pytest.mark.parametrize(
        ("text", "problem"), [("\n{% if %}", "zero_shot.md, line 2"), ("{{ breif }}", "'breif'")]
    )
    def test_an_invalid_template_is_named(self, project, generate, text, problem):
        Path("mine").mkdir()
        Path("mine/zero_shot.md").write_text(text)
        result = generate("--templates", "mine")
        assert result.code == 2 and problem in result.err

    def test_a_description_is_never_a_template_or_code(self, project, generate, server):
        hostile = "{{ 1 / 0 }} ''' \"\"\" \\N ``` <think>"
        add_task(project.path, task=TASK.replace("Report each", f"|\n      {hostile}"))
        generate("--strategy", "direct")
        model = ["--nlsense-model=m", f"--nlsense-api-url={server.url}"]
        assert list(statuses(project, *model).values()) == ["passed"]
        assert hostile in server.prompts[0]


class TestHook:
    def plugin(self, project, body):
        project.makeconftest(
            f"""
            from pytest_nlsense import Generator

            class Mine(Generator):
                name = "mine"

                def generate(self, job):
                    {body}

            def pytest_nlsense_generators():
                return [Mine()]
            """
        )

    def test_a_custom_generator(self, project, generate, server):
        self.plugin(project, 'return job.ask(f"The whole {job.mode}: {job.guide} {job.brief}")')
        assert "1 request would" in generate("--strategy", "mine", "--dry-run").out
        generate("--strategy", "mine")
        assert statuses(project) == {"high_pulse[batch-m-mine]": "passed"}

    @pytest.mark.parametrize(("body", "problem"), [("1 / 0", "conftest.py:7"), ("pass", "None")])
    def test_a_generators_error_names_the_generator(self, project, generate, body, problem):
        self.plugin(project, body)
        result = generate("--strategy", "mine")
        assert (result.code, files()) == (2, [])
        assert "The generator 'mine'" in result.err and problem in result.err


def test_from_a_sentence_to_a_tested_agent(project, generate, server, capsys):
    sentence = "Tell me when it's over 100"
    words = ["--describe", sentence, "--input", "vitals=raw_data/vitals.csv", "--output", "alerts"]
    result = generate(*words, "--out", "gen_out/pulse.py")
    assert sentence in server.prompts[0] and "`bpm` (number)" in server.prompts[0]
    assert "ran cleanly.\nalerts: 3 items" in result.out
    assert "--force" in generate(*words, "--out", "gen_out/pulse.py").err
    assert nlsense(capsys, *shlex.split(result.out.splitlines()[-1])[1:]).code == 0
    project.runpytest("--nlsense-agent-dir=gen_out", "--nlsense-update").assert_outcomes(passed=1)
    assert len(Path("tasks/pulse.expected.jsonl").read_text().splitlines()) == 3


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("--strategy fewshot", "Did you mean 'few-shot'?"),
        ("--mode batsh", "Did you mean 'batch'?"),
        ("high_puls", "Did you mean 'high_pulse'?"),
        ("--shots 2", "--strategy few-shot"),
        ("--candidate batch", "Try --candidate batch-agents"),
        ("--candidate ../up", "Try --candidate up"),
        ("--describe x", "--input"),
        ("--input a.csv", "--describe"),
        ("--describe x --input no.csv", "no.csv"),
        ("--describe x --input a.csv --out folder", "agent.py"),
        ("--out raw_data/vitals.csv", "cannot be written"),
        ("--templates nowhere", "--copy-templates"),
    ],
)
def test_a_usage_error_is_reported_before_any_request(generate, server, words, problem):
    result = generate(*words.split())
    assert (result.code, server.requests) == (2, []) and problem in result.err


def test_it_needs_a_model(project, capsys):
    assert "--model NAME" in nlsense(capsys, "generate").err


def test_a_placeholder_description_is_refused(generate, server, capsys):
    Path("plug.csv").write_text("n,power\n1,42\n")
    assert nlsense(capsys, "new", "task", "heater", "--data", "plug.csv").code == 0
    result = generate("heater")
    assert result.code == 2 and "still the placeholder" in result.err
    assert not server.requests
    result = generate()
    assert result.code != 0 and "still the placeholder" in result.out + result.err
    assert files() == ["high_pulse.py"]
