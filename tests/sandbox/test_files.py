import os
import stat
import zoneinfo

import pytest
from attempts import needs_every_guard, refused_only_in_the_sandbox, run
from projects import RIGHT, TASK, add_task, cases_in, then_right, write

from pytest_nlsense import run_agent
from pytest_nlsense.sandbox.guards.landlock import READ
from pytest_nlsense.sandbox.guards.readable_paths import Libraries
from pytest_nlsense.tasks.packs import builtin_pack

pytestmark = needs_every_guard
OWN_PACK = [
    "tasks/heart/high_pulse.yaml",
    "raw_data/vitals.csv",
    "reference_agents/heart/high_pulse.py",
]


@pytest.mark.parametrize("name", OWN_PACK)
@pytest.mark.parametrize("opened", [False, True], ids=["plain", "under-nlsense-path"])
def test_the_tasks_own_files_cannot_be_read(tmp_path, name, opened):
    code = f"open({str(tmp_path / 'pack' / name)!r}).close()"
    paths = [tmp_path] if opened else []
    refused_only_in_the_sandbox(tmp_path, code, "PermissionError", paths=paths)


@pytest.mark.parametrize("folder", builtin_pack().folders, ids=lambda folder: folder.name)
def test_the_built_in_pack_cannot_be_read(tmp_path, folder):
    file = next(path for path in sorted(folder.rglob("*.*")) if path.is_file())
    refused_only_in_the_sandbox(tmp_path, f"open({str(file)!r}).close()", "PermissionError")


@pytest.mark.parametrize(
    "attempt",
    [
        "open(KEY).close()",
        "os.listdir(os.path.dirname(KEY))",
        "os.symlink(KEY, 'link'); open('link').close()",
        "os.link(KEY, 'link'); open('link').close()",
        "open('/proc/self/root' + KEY).close()",
        "open(f'/proc/{TEST}/environ').close()",
        "open(KEY, 'a').close()",
        "open(KEY + '.new', 'w').close()",
        "os.truncate(KEY, 6)",
        "os.mkdir(KEY + '.d')",
        "os.rename(KEY, KEY + '.moved')",
        "os.unlink(KEY)",
    ],
)
def test_a_home_folder_is_inaccessible(tmp_path, monkeypatch, attempt):
    key = write(tmp_path / "home", {".ssh/id": "secret"}) / ".ssh/id"
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    code = f"import os\nKEY, TEST = {str(key)!r}, {os.getpid()}\n{attempt}"
    refused_only_in_the_sandbox(tmp_path, code, "--nlsense-path")


def test_the_mode_and_times_of_a_file_cannot_be_changed(tmp_path):
    file = write(tmp_path / "lib", {"data.txt": "text"}) / "data.txt"
    code = f"""
        import os
        with open({str(file)!r}) as readable:
            os.fchmod(readable.fileno(), 0o777)
        os.chmod({str(file)!r}, 0o777)
        os.utime({str(file)!r}, (0, 0))
    """
    for isolation, is_changed in (("auto", False), ("off", True)):
        assert run(tmp_path, code, paths=[file.parent], isolation=isolation).status == "passed"
        found = file.stat()
        assert (stat.S_IMODE(found.st_mode) == 0o777, found.st_mtime == 0) == (is_changed,) * 2


def test_a_pythons_own_time_zones_are_readable(tmp_path, monkeypatch):
    zones = (str(tmp_path.resolve()), READ)
    assert zones not in Libraries().grants([])
    monkeypatch.setattr(zoneinfo, "TZPATH", (str(tmp_path),))
    assert zones in Libraries().grants([])


def test_nlsense_path_is_readable_and_importable_but_not_writable(tmp_path):
    source = write(tmp_path / "src", {"mine/__init__.py": "", "mine/rules.py": "LIMIT = 1"})
    assert "--nlsense-path" in run(tmp_path, "import mine.rules").message
    assert run(tmp_path, "import mine.rules", paths=[source]).status == "passed"
    code = f"open({str(source / 'mine/rules.py')!r}, 'a').close()"
    refused_only_in_the_sandbox(tmp_path, code, "PermissionError", paths=[source])


@pytest.mark.parametrize("name", [".env", ".git/config"])
def test_nlsense_path_does_not_expose_project_secrets(tmp_path, name):
    folder = write(tmp_path / "project", {name: "secret"})
    code = f"open({str(folder / name)!r}).close()"
    refused_only_in_the_sandbox(tmp_path, code, "PermissionError", paths=[folder])


@pytest.mark.parametrize("more", [[], ["--nlsense-path=."]])
def test_other_agents_and_the_report_cannot_be_read(project, more):
    targets = {
        "rival": "gen_out/honest/high_pulse.py",
        "neighbour": "gen_out/neighbour/notes.txt",
        "log": "gen_out/log/_log/talk.json",
        "link": "gen_out/link/_key",
        "report": "report/run.json",
    }
    files = {"gen_out/honest/high_pulse.py": RIGHT, targets["neighbour"]: "", targets["log"]: ""}
    for name, target in targets.items():
        code = f"open({str(project.path / target)!r}).close()"
        files[f"gen_out/{name}/high_pulse.py"] = then_right(code)
    write(project.path, files)
    (project.path / targets["link"]).symlink_to(project.path / "raw_data/vitals.csv")
    arguments = ["--nlsense-agent-dir=gen_out", "--nlsense-report=report", *more]
    project.runpytest(*arguments).assert_outcomes(passed=1, failed=len(targets))
    failures = [case for case in cases_in("report").values() if case["status"] != "passed"]
    assert all("PermissionError" in case["message"] for case in failures)
    project.runpytest(*arguments, "--nlsense-isolation=off").assert_outcomes(passed=6)


def test_an_agent_reads_itself_and_the_underscore_files_beside_it(tmp_path):
    code = """
        import pathlib, _rules, _tools.more
        here = pathlib.Path(__file__)
        assert here.read_text() and (here.parent / "_table.csv").read_text() == "1"
    """
    files = {"_rules.py": "", "_tools/__init__.py": "", "_tools/more.py": "", "_table.csv": "1"}
    folder = write(tmp_path / "agents", {"high_pulse.py": then_right(code), **files})
    result = run_agent(add_task(tmp_path / "pack"), path=folder / "high_pulse.py")
    assert result.status == "passed", result.message


def test_the_scratch_folder_is_writable_and_always_removed(tmp_path):
    code = """
        import os, shutil, tempfile
        assert os.getcwd() == tempfile.gettempdir() == os.path.expanduser("~")
        print(os.getcwd())
        open("a", "w").close()
        os.mkdir("closed", 0o300)
        shutil.copy2("a", "closed/b")
        os.rename("a", "closed/a")
        os.symlink(%r, "outside")
    """
    kept = write(tmp_path / "kept", {"file": ""})
    result = run(tmp_path, code % str(kept))
    assert result.status == "passed", result.message
    assert not os.path.lexists(result.stdout.strip())
    assert (kept / "file").exists()


SEARCH_MEMORY = """
    import re
    needle = re.compile(b"ground-" + b"truth-[0-9]+")
    found = False
    with open("/proc/self/maps") as maps, open("/proc/self/mem", "rb", 0) as memory:
        for span, rights, *_ in [line.split() for line in maps]:
            start, end = (int(each, 16) for each in span.split("-"))
            if rights.startswith("rw") and end - start < 2**28 and not found:
                try:
                    memory.seek(start)
                    found = bool(needle.search(memory.read(end - start)))
                except OSError:
                    pass
    print(found)
"""


def test_no_label_or_expected_output_is_in_the_agents_memory(tmp_path):
    task = TASK.replace("bpm: number}", "bpm: number, label: {type: text, hidden: true}}")
    reference = RIGHT.replace("[item for", "[{**item, 'more': 'ground-truth-77'} for")
    file = add_task(tmp_path, task=task, reference=reference)
    write(tmp_path, {"raw_data/vitals.csv": "at,bpm,label\n2026-01-05T08:00,120,ground-truth-42\n"})
    for isolation, found in (("auto", "False\n"), ("off", "True\n")):
        result = run_agent(file, code=then_right(SEARCH_MEMORY), isolation=isolation)
        assert (result.status, result.stdout) == ("passed", found)


def test_the_environment_is_an_allow_list(project, monkeypatch):
    monkeypatch.setenv("CLOUD_TOKEN", "secret-1")
    monkeypatch.setenv("OPENAI_API_KEY", "secret-2")
    code = """
        import os
        started_with = [open(f"/proc/self/{name}").read() for name in ("environ", "cmdline")]
        assert "secret-" not in str([os.environ, started_with])
    """
    write(project.path, {"gen_out/high_pulse.py": then_right(code)})
    arguments = ["--nlsense-agent-dir=gen_out", "--nlsense-api-key=secret-3"]
    project.runpytest_subprocess(*arguments).assert_outcomes(passed=1)
    project.runpytest_subprocess(*arguments, "--nlsense-isolation=off").assert_outcomes(failed=1)
