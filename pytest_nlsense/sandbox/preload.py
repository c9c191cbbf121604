"""Choose and import the modules that a fork server loads once, so that no case has to.

None of these modules may start a thread, because a process with threads is not safe to fork.
"""

import contextlib
import functools
import importlib
import re
import sys
from collections.abc import Iterable

# Loaded by every fork server, because most agents import some of them.
_COMMON = ("bisect", "dataclasses", "decimal", "fractions", "math", "statistics", "zoneinfo")
# The openai package imports most of these only on its first request.
_OPENAI = (
    "asyncio",
    "anyio._backends._asyncio",
    "concurrent.futures.thread",
    "httpcore2",
    "openai",
    "jiter",
    "openai.resources.chat.completions.completions",
    "openai.resources.chat.chat",
    "truststore",
)
# An agent that imports one of these packages gets a fork server that has loaded its modules.
_HEAVY = {
    "numpy": ("numpy", "numpy.random"),
    "scipy": ("numpy", "numpy.random", "scipy.signal"),
    "pandas": ("numpy", "numpy.random", "pandas"),
    "PIL": ("PIL.Image", "PIL.PngImagePlugin", "PIL.JpegImagePlugin"),
    "asyncio": ("asyncio",),
    "openai": _OPENAI,
    "langchain": (
        *_OPENAI,
        "langchain_core.output_parsers",
        "langchain_core.prompts.chat",
        "langchain_core.runnables.base",
        "langchain_core.tracers.context",
        "langchain_openai",
    ),
}
_IMPORT = re.compile(rf"^[ \t]*(?:import|from) +({'|'.join(_HEAVY)})", re.MULTILINE)


@functools.lru_cache(maxsize=256)
def modules_for(source: str, has_images: bool) -> tuple[str, ...]:
    """Return the heavy modules to preload for an agent."""
    packages = set(_IMPORT.findall(source))
    if has_images:
        packages.add("PIL")
    return tuple(sorted({module for package in packages for module in _HEAVY[package]}))


def import_runtime() -> None:
    # time-machine imports these two if it can. They would triple the size of every fork.
    sys.modules.update(pytest=None, dateutil=None)  # type: ignore[call-overload]
    importlib.import_module("pytest_nlsense.runtime.main")
    del sys.modules["pytest"], sys.modules["dateutil"]
    importlib.import_module("pytest_nlsense.runtime.scheduler.install").prepare_sandbox()


def import_modules(heavy: Iterable[str]) -> None:
    """Import the common modules, and then `heavy`."""
    for name in (*_COMMON, *heavy):
        # An import that fails here also fails in the agent, whose case then reports the error.
        with contextlib.suppress(Exception):
            importlib.import_module(name)
