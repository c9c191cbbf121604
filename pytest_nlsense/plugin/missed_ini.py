"""Handle a run in which a path outside the project made pytest miss the project's ini file.

pytest chooses the ini file from the paths on the command line, before it loads any plugin.
"""

import contextlib
import os
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import pytest

from pytest_nlsense.text import printable, shown_path


def warning(config: pytest.Config) -> str | None:
    """Describe an ini file that was missed because an option's value was taken for a test path."""
    typed = [
        *os.environ.get("PYTEST_ADDOPTS", "").split(),
        *map(str, config.invocation_params.args),
    ]
    paths = config.known_args_namespace.file_or_dir
    fixes = [
        f"{flag}={value}"
        for flag, value in pairwise(typed)
        if flag.startswith("--nlsense-") and "=" not in flag and value not in paths
        if os.path.exists(value)
    ]
    if not fixes or not (ini := _missed_ini(config, paths)):
        return None
    return printable(
        f"{shown_path(ini)} was not read, because pytest took an option's value for a test path. "
        f"Write it with an equals sign: {' '.join(fixes)}"
    )


@contextlib.contextmanager
def explaining_errors(config: pytest.Config) -> Iterator[None]:
    """Add the warning to an error at start-up, such as a conftest.py that needs `pythonpath`."""
    try:
        yield
    except Exception as error:
        if note := warning(config):
            raise pytest.UsageError(f"{error}\n{note}") from None
        raise


def configure_for_outside_ids(config: pytest.Config, arguments: list[str]) -> None:
    """Apply the project's ini file and conftest.py to a run of cases by their absolute ids.

    An editor runs a case by such an id, and a built-in task's file is outside the project.
    """
    known, here = config.known_args_namespace, config.invocation_params.dir
    if not any(_is_outside_id(text, here) for text in known.file_or_dir):
        return
    if ini := _missed_ini(config, []):
        arguments.clear()
        known.noconftest = True
        config.pluginmanager.register(_Restart(ini), "nlsense-restart")
    else:
        known.file_or_dir = [*known.file_or_dir, str(here)]  # where conftest.py is looked for


def _is_outside_id(argument: str, here: Path) -> bool:
    text, _, case = argument.partition("::")
    path = Path(text)
    if not (case and path.suffix.lower() in (".yaml", ".yml") and path.is_absolute()):
        return False
    from pytest_nlsense.tasks.packs import builtin_pack, looks_like_task

    # A virtual environment may be inside the project.
    is_outside = not path.is_relative_to(here) or path.is_relative_to(builtin_pack().tasks)
    return is_outside and looks_like_task(path)


class _Restart:
    """Runs pytest again with an ini file, as it is too late to read that into this run."""

    def __init__(self, ini: Path) -> None:
        self._ini = ini

    @pytest.hookimpl(tryfirst=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> int:
        given = config.invocation_params
        return pytest.main(["-c", str(self._ini), *given.args], given.plugins)


def _missed_ini(config: pytest.Config, paths: Iterable[str]) -> Path | None:
    """Return the ini file that pytest chooses for `paths` alone, unless this run has read it."""
    from _pytest.config.findpaths import get_common_ancestor, get_dirs_from_args, locate_config

    if config.known_args_namespace.inifilename:
        return None
    here = config.invocation_params.dir
    ancestor = get_common_ancestor(here, get_dirs_from_args(paths))
    ini, keys = locate_config(here, [ancestor])[1:3]
    return ini if keys and ini != config.inipath else None
