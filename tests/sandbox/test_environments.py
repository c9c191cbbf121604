"""The sandbox under a shell's limits, on other systems, and with packages installed as links."""

import os
import sys
import textwrap

import pytest
from attempts import needs_every_guard, run
from projects import cases_in, then_right, write

from pytest_nlsense.sandbox import forkclient
from pytest_nlsense.sandbox.guards import readable_paths


def test_prints_are_kept_if_the_agent_ends_between_two_waits(tmp_path, monkeypatch):
    def wait_for_the_start_only(child, seconds):
        if child.capture.pid is None:
            child.capture.add(os.read(child._pipe, 5))
        return False

    monkeypatch.setattr(forkclient.ForkedChild, "wait", wait_for_the_start_only)
    result = run(tmp_path, "print('last words')")
    assert (result.status, result.stdout) == ("passed", "last words\n")


def test_an_unfinished_line_is_kept_at_a_limit(tmp_path):
    result = run(tmp_path, "print('so far', end='')\nwhile True: pass", timeout=0.1)
    assert (result.status, result.stdout) == ("limit", "so far")


def test_a_systems_proxy_does_not_apply_to_the_gateway(tmp_path):
    # On macOS and Windows, urllib reads the system's settings only if the environment has none.
    code = """
        import os, urllib.parse, urllib.request as request
        assert request.getproxies_environment()
        gateway = urllib.parse.urlsplit(os.environ["OPENAI_BASE_URL"]).netloc
        assert request.proxy_bypass_environment(gateway)
    """
    result = run(tmp_path, code)
    assert result.status == "passed", result.message


def test_macos_gets_a_new_interpreter(tmp_path, monkeypatch):
    code = "import os; print(os.getppid())"
    assert int(run(tmp_path, code).stdout) != os.getpid()  # a fork server's child
    monkeypatch.setattr(sys, "platform", "darwin")
    assert int(run(tmp_path, code).stdout) == os.getpid()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce these limits")
@pytest.mark.slow
def test_a_message_names_the_shells_limit_if_that_is_the_lower_one(project):
    agents = {
        "memory": "held = bytearray(2000 << 20)",
        "cpu": "while True: pass",
        "file": "open('big', 'wb').write(bytes(9 << 20))",
    }
    write(project.path, {f"gen_out/{n}/high_pulse.py": then_right(c) for n, c in agents.items()})
    code = """
        import resource as r, sys, pytest
        from pytest_nlsense.sandbox import forkclient, shell_limits
        for kind, value in {r.RLIMIT_DATA: 900 << 20, r.RLIMIT_FSIZE: 8 << 20}.items():
            r.setrlimit(kind, (value, value))
        def lower_cpu_limit(config):  # late, so that pytest's own start-up does not use it up
            seconds = int(sum(r.getrusage(r.RUSAGE_SELF)[:2])) + 2
            r.setrlimit(r.RLIMIT_CPU, (seconds, seconds))
        class Plugin:
            pytest_configure = staticmethod(lower_cpu_limit)
        pytest.main(sys.argv[1:], [Plugin()])
    """
    options = ["--nlsense-agent-dir=gen_out", "--nlsense-report=report", "--nlsense-memory=4096"]
    project.run(sys.executable, "-c", textwrap.dedent(code), *options, "--nlsense-timeout=60")
    found = {case["candidate"]: case["message"] for case in cases_in("report").values()}
    assert all(text.startswith("limit") and "--nlsense-" not in text for text in found.values())
    assert "this shell's limit of 900 MiB of memory (ulimit -d)" in found["memory"]
    assert "s of CPU time (ulimit -t)" in found["cpu"]
    assert "8 MiB for a file (ulimit -f)" in found["file"]


@needs_every_guard
def test_packages_that_are_installed_as_links_can_be_imported(project, tmp_path, monkeypatch):
    files = ["space/part/__init__.py", "part-1.0.dist-info/METADATA"]
    write(tmp_path / "cache/abc", dict.fromkeys(files, "value = 1"))
    write(tmp_path / "cache", {"whole/__init__.py": "", "single.py": "", "other.txt": ""})
    site = tmp_path / "site-packages"
    for name in files:
        (site / name).parent.mkdir(parents=True)
        (site / name).symlink_to(tmp_path / "cache/abc" / name)
    for name in ("whole", "single.py", "other.txt"):
        (site / name).symlink_to(tmp_path / "cache" / name)
    monkeypatch.setenv("PYTHONPATH", str(site))
    agents = {"imports": "import space.part, whole, single", "reads": f"open('{site}/other.txt')"}
    write(project.path, {f"gen_out/{n}/high_pulse.py": then_right(c) for n, c in agents.items()})
    result = project.runpytest_subprocess("--nlsense-agent-dir=gen_out")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["FAILED*batch-reads*PermissionError*"])


def test_a_linked_copy_of_the_builtin_pack_stays_unreadable(tmp_path, monkeypatch):
    metadata, answer = "pytest_nlsense-1.dist-info/METADATA", "pytest_nlsense/_builtin/answer.py"
    cache = write(tmp_path / "cache", {metadata: "", answer: "", "pytest_nlsense/api.py": ""})
    link = tmp_path / "site-packages" / metadata
    link.parent.mkdir(parents=True)
    link.symlink_to(cache / metadata)
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    grants = readable_paths.Libraries().grants([])
    readable = [path for path, rights in grants if rights == readable_paths.READ]
    assert any(map((cache / "pytest_nlsense/api.py").is_relative_to, readable))
    assert not any(map((cache / answer).is_relative_to, readable))
