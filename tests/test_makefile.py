"""`make` says so when Python is too old, and leaves nothing that would stop a second attempt."""

import shutil
import subprocess
import sys

import pytest
from projects import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")
OLD_PYTHON = f"""#!/bin/sh
exec {sys.executable} -c "import sys; sys.version_info = (3, 9, 0); $2"
"""


def make(folder, *arguments):
    (folder / "pyproject.toml").touch()
    command = ["make", "-f", ROOT / "Makefile", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def add_old_python(path):
    path.parent.mkdir(parents=True)
    path.write_text(OLD_PYTHON)
    path.chmod(0o755)


@pytest.mark.parametrize("target", ["demo", "test", "test-lowest", "test-model"])
def test_an_old_python_is_refused_before_it_makes_an_environment(tmp_path, target):
    add_old_python(tmp_path / "old/python")
    result = make(tmp_path, target, "PYTHON=old/python", "VENV=.venv")
    assert "3.11 or later, but old/python is 3.9. Add PYTHON=" in result.stderr
    assert result.returncode and not list(tmp_path.glob(".venv*"))


def test_an_environment_with_an_old_python_is_named(tmp_path):
    add_old_python(tmp_path / ".venv/bin/python")
    (tmp_path / ".venv/bin/pip").touch()
    result = make(tmp_path, "demo", f"PYTHON={sys.executable}", "VENV=.venv")
    assert result.returncode and "is 3.9. Remove .venv and run make again." in result.stderr
