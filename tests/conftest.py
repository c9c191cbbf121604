import importlib
import pkgutil

import pytest
from projects import add_task

import pytest_nlsense

# Plugins of the development environment. Loading them doubles each inner run's time.
OTHER_PLUGINS = ("anyio", "asyncio", "hypothesispytest", "langsmith_plugin", "randomly")


@pytest.fixture(scope="session", autouse=True)
def everything_imported():
    """pytester forgets what an in-process run imports, and C modules cannot be loaded twice."""
    ours = pkgutil.walk_packages(pytest_nlsense.__path__, "pytest_nlsense.")
    others = ("numpy", "scipy.optimize", "rapidfuzz.process", "psutil", "PIL.Image", "sqlite3")
    others += ("httpcore",)  # httpx imports it lazily, and then remembers its exception classes
    # Only Inspect's own process imports its task, which takes seconds.
    names = [module.name for module in ours if module.name != "pytest_nlsense.inspect_task"]
    for name in (*names, *others, "httpx", "jinja2", "chardet"):
        importlib.import_module(name)
    from filelock import FileLock, Timeout  # noqa: F401 (from Python 3.15 on, it loads them lazily)


@pytest.fixture
def pytester(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", " ".join(f"-p no:{name}" for name in OTHER_PLUGINS))
    # On CI pytest repeats whole messages in its short summary.
    monkeypatch.delenv("CI", raising=False)
    return pytester


@pytest.fixture(autouse=True)
def no_model_from_the_environment(monkeypatch):
    for name in ("NLSENSE_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def project(pytester, monkeypatch):
    """A pytester folder that is a pack, with the task `high_pulse`."""
    monkeypatch.setenv("COLUMNS", "160")
    add_task(pytester.path)
    return pytester
