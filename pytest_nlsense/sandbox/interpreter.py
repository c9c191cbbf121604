"""Build the command line and the environment of a Python process that runs agents."""

import functools
import os
import site
import sys

# The only variables inherited from the user's environment. Python may need them to start.
_INHERITED = (
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "OPENBLAS_CORETYPE",
    "OPENBLAS_L2_SIZE",
    "PYTHONHOME",
    "PYTHONPYCACHEPREFIX",
    "SYSTEMROOT",
)
_FIXED = {
    "LANG": "C.UTF-8",
    "PATH": os.defpath,
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "TZ": "UTC",
    # On macOS and Windows, HTTP clients would otherwise take a proxy from the system's settings.
    "no_proxy": "127.0.0.1,localhost",
    # Thread pools would make the fork server unsafe to fork, and would use the agent's CPU time.
    "MKL_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
_BOOT = """\
import sys
path = {path!r}
sys.path.insert(0, path[0])  # import this copy of the package, even if another is installed
import pytest_nlsense
del sys.path[0]
sys.path += [entry for entry in path if entry not in sys.path]
from pytest_nlsense.sandbox.preload import import_runtime
import_runtime()
from pytest_nlsense.sandbox.{module} import main
main(*sys.argv[1:])
"""


def environment() -> dict[str, str]:
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    if site.ENABLE_USER_SITE:
        inherited["PYTHONUSERBASE"] = site.getuserbase()
    return inherited | _FIXED


def command(module: str, *arguments: str) -> list[str]:
    """Return a command that calls `main(*arguments)` in a module of this package."""
    boot = _BOOT.format(path=_extra_import_paths(), module=module)
    return [sys.executable, "-P", "-c", boot, *arguments]


@functools.cache
def _extra_import_paths() -> list[str]:
    """Return this package's parent folder, and each PYTHONPATH entry with installed packages."""
    entries = [os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))]
    for entry in filter(os.path.isdir, os.environ.get("PYTHONPATH", "").split(os.pathsep)):
        if any(name.endswith(".dist-info") for name in os.listdir(entry)):
            entries.append(os.path.abspath(entry))
    return entries
