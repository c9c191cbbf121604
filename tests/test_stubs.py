"""The stubs with which editors and type checkers resolve `chainstream`."""

import ast
import importlib
import os
import subprocess
import sys
import sysconfig

import pytest
from projects import ROOT, write

from pytest_nlsense.runtime.chainstream import MODULES

STUBS = ROOT / "chainstream-stubs"
MODES = ("listener", "batch", "stream", "function")
MISUSE = """
    from chainstream import get_stream

    get_stream(None, "vitals").for_eahc(print)
"""


def stub_files():
    paths = ((path.relative_to(STUBS).with_suffix("").parts, path) for path in STUBS.rglob("*.pyi"))
    return {".".join(["chainstream", *parts]).removesuffix(".__init__"): p for parts, p in paths}


def declared_in(name, file):
    """Return a stub's `__all__`, and the runtime object that each of its imports names."""
    package = name if file.stem == "__init__" else name.rpartition(".")[0]
    exported, objects = [], {}
    for node in ast.parse(file.read_text()).body:
        if isinstance(node, ast.Assign):
            exported = ast.literal_eval(node.value)
        elif node.level:
            origin = MODULES[".".join(filter(None, [package, node.module]))]
            objects |= {each.name: getattr(origin, each.name) for each in node.names}
        else:
            origin = importlib.import_module(node.module)
            objects |= {each.name: getattr(origin, each.name) for each in node.names}
    return exported, objects


def test_the_stubs_name_the_very_objects_that_an_agent_imports():
    assert sorted(stub_files()) == sorted(MODULES)
    for name, file in stub_files().items():
        exported, objects = declared_in(name, file)
        assert sorted(exported) == sorted(MODULES[name].__all__), name
        assert objects == {k: v for k, v in vars(MODULES[name]).items() if k[0] != "_"}, name


def run(*command, cwd):
    # Without the variable, pyright's launcher looks up its latest release.
    environment = {**os.environ, "PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}
    return subprocess.run(
        list(map(str, command)), cwd=cwd, env=environment, text=True,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    )  # fmt: skip


@pytest.mark.slow
def test_type_checkers_resolve_chainstream_from_an_installed_wheel(tmp_path):
    def succeed(*command, cwd=tmp_path):
        result = run(*command, cwd=cwd)
        assert result.returncode == 0, result.stdout

    succeed(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    succeed(sys.executable, "-m", "venv", "--without-pip", "venv")
    python = tmp_path / "venv/bin/python"
    (site,) = tmp_path.glob("venv/lib/*/site-packages")
    succeed(sys.executable, "-m", "zipfile", "-e", *tmp_path.glob("*.whl"), site)
    # The dependencies. A folder in a .pth file does not bring its own .pth files, or this checkout.
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert (
        "No module named 'chainstream'" in run(python, "-c", "import chainstream", cwd=site).stdout
    )

    project = write(tmp_path / "project", {"misuse.py": MISUSE})
    for mode in MODES:
        main = "from pytest_nlsense.cli import main; raise SystemExit(main())"
        succeed(python, "-c", main, "new", "agent", "door_left_open", "--mode", mode, cwd=project)
        (project / f"gen_out/{mode}/door_left_open.py").rename(project / f"starter_{mode}.py")

    def errors():
        mypy = ("mypy", "--strict", "--python-executable", python, ".")
        for checker in (mypy, ("pyright", "--pythonpath", python, ".")):
            output = run(sys.executable, "-m", *checker, cwd=project).stdout
            yield [line for line in output.splitlines() if " error: " in line]

    for (error,) in errors():
        assert "misuse.py" in error and "for_eahc" in error

    real = {"__init__.py": "", "py.typed": "", "memory.py": "SIZE: int = 3"}
    write(site / "chainstream", real)
    write(project, {"misuse.py": "from chainstream.memory import SIZE\n\nSIZE.upper()\n"})
    succeed(python, "-c", "import chainstream.memory")
    for (error,) in errors():
        assert "misuse.py" in error and '"upper"' in error
