"""The main command, exactly as typed, from each kind of install."""

import os
import shutil
import subprocess
import sys

import pytest
from attempts import needs_every_guard
from projects import ROOT, write

COMMAND = "pytest --nlsense-agent-dir gen_out/ -n auto"


def sh(command, folder, scripts=None):
    path = os.pathsep.join([str(scripts or os.path.dirname(sys.executable)), os.environ["PATH"]])
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
    return subprocess.run(
        command, shell=True, cwd=folder, env={**environment, "PATH": path}, text=True,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    )  # fmt: skip


def succeed(*arguments):
    result = sh(*arguments)
    assert result.returncode == 0, result.stdout
    return result.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    copy = tmp_path_factory.mktemp("checkout") / "project"
    litter = shutil.ignore_patterns(".*", "__pycache__", "build", "dist", "gen_out")
    shutil.copytree(ROOT, copy, ignore=litter)
    identity = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false"
    succeed(f"git init -q && git add -A && git {identity} commit -qm all", copy)
    return copy


def add_agents(folder):
    (right,) = ROOT.glob("examples/gen_out/*/rest_reminder.py")
    wrong = ROOT / "examples/buggy/forgotten_f/rest_reminder.py"
    agents = {"right": right.read_text(), "wrong": wrong.read_text()}
    write(folder, {f"gen_out/{name}/rest_reminder.py": code for name, code in agents.items()})


@pytest.mark.slow
def test_in_a_checkout(checkout, tmp_path):
    folder = shutil.copytree(checkout, tmp_path / "clone")
    add_agents(folder)
    assert "1 failed, 1 passed" in sh(COMMAND, folder).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.slow
def test_installed_outside_the_checkout(checkout, tmp_path, source):
    if source == "wheel":
        succeed(f"python -m build --no-isolation --outdir {tmp_path}/dist", checkout)
        (target,) = tmp_path.glob("dist/*.whl")
        assert target.stat().st_size < 15_000_000
    else:
        target = f"git+{checkout.as_uri()}"
    succeed("python -m venv venv", tmp_path)
    scripts, empty = tmp_path / "venv/bin", tmp_path / "empty"
    succeed(f"pip install -q --no-compile {target}", tmp_path, scripts)
    add_agents(empty)
    output = sh(COMMAND, empty, scripts).stdout
    assert "1 failed, 1 passed" in output and "nlsense: packs: builtin" in output
    assert "1 failed" in sh(COMMAND + " --lf", empty, scripts).stdout
    assert "rest_reminder" in succeed("nlsense list", empty, scripts)
    assert list(tmp_path.glob("venv/lib/*/site-packages/pytest_nlsense/py.typed"))
    if not needs_every_guard.args[0]:
        the_installed_pack_cannot_be_read(tmp_path, scripts)


def the_installed_pack_cannot_be_read(folder, scripts):
    (pack,) = folder.glob("venv/lib/*/site-packages/pytest_nlsense/_builtin")
    right = (folder / "empty/gen_out/right/rest_reminder.py").read_text()
    files = [next(pack.glob(p)) for p in ("tasks/*/*.yaml", "raw_data/*/*.csv", "ref*/*/*.py")]
    peeking = {
        f"gen_out/rest_reminder.{n}.py": f"{right}\nopen({str(file)!r}).close()"
        for n, file in enumerate(files)
    }
    write(folder / "peek", peeking)
    output = sh(COMMAND, folder / "peek", scripts).stdout
    assert "3 failed" in output and "PermissionError" in output
    assert "3 passed" in sh(COMMAND + " --nlsense-isolation off", folder / "peek", scripts).stdout
