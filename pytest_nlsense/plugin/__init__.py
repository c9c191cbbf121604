"""The pytest entry point. It imports the rest of the package only when a run needs it."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pluggy
import pytest

from pytest_nlsense import hookspecs, real_time
from pytest_nlsense.plugin import chainstream_finder, conftest_guard, missed_ini, options

if TYPE_CHECKING:
    from pytest_nlsense.plugin.fixture import NlsenseFixture


def pytest_addoption(parser: pytest.Parser) -> None:
    options.add_options(parser)


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, args: list[str]
) -> Generator[None, object, object]:
    missed_ini.configure_for_outside_ids(early_config, args)
    if folders := options.paths(early_config, "agent-dir", early_config.known_args_namespace):
        conftest_guard.install(early_config, folders)
    chainstream_finder.install(early_config)
    _declare_hooks(early_config.pluginmanager)
    with missed_ini.explaining_errors(early_config), _invalid_hooks_as_usage_errors():
        return (yield)


def _declare_hooks(manager: pytest.PytestPluginManager) -> None:
    """Add the hook specs. In `pytest_addhooks`, a plugin's invalid hook would give a traceback."""
    hook = getattr(manager.hook, "pytest_nlsense_report", None)
    if not (hook and hook.has_spec()):
        with _invalid_hooks_as_usage_errors():
            manager.add_hookspecs(hookspecs)


@contextmanager
def _invalid_hooks_as_usage_errors() -> Iterator[None]:
    try:
        yield
    except pluggy.PluginValidationError as error:
        if "pytest_nlsense_" not in str(error):
            raise
        raise pytest.UsageError(str(error)) from None


def pytest_configure(config: pytest.Config) -> None:
    _declare_hooks(config.pluginmanager)  # not done yet if a conftest.py loaded this plugin
    chainstream_finder.install(config)
    config.addinivalue_line(
        "markers", "nlsense_model: a case or check of a task that needs a model"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    hooks = vars(config.pluginmanager.hook)
    has_typo = any(n.startswith("pytest_nlsense_") and not hooks[n].has_spec() for n in hooks)
    if options.any_given(config) or has_typo or hooks["pytest_nlsense_candidates"].get_hookimpls():
        from pytest_nlsense.plugin.session import start

        with missed_ini.explaining_errors(config):
            start(config)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() not in (".yaml", ".yml"):
        return None
    if "tasks" not in file_path.parts and not parent.session.isinitpath(file_path):
        return None
    from pytest_nlsense.tasks.packs import looks_like_task

    if not looks_like_task(file_path):
        return None
    from pytest_nlsense.plugin.checks import collect_task_file

    return collect_task_file(file_path, parent)


@pytest.fixture(scope="session")  # Hypothesis refuses a fixture that is made for each test
def nlsense(request: pytest.FixtureRequest) -> NlsenseFixture:
    """Run an agent on a task, with this run's options: `nlsense.run(...)`, `nlsense.check(...)`."""
    with real_time.unfrozen:
        from pytest_nlsense.plugin.fixture import NlsenseFixture, warm_up

    fixture = NlsenseFixture(request.config)
    if "hypothesis" in sys.modules:
        warm_up(fixture)
    return fixture
