"""The state that a pytest process shares between its cases, its checks and the fixture."""

import contextlib
import os
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest
from msgspec.structs import replace

from pytest_nlsense.case.executor import Executor
from pytest_nlsense.case.reference import ReferenceCache
from pytest_nlsense.case.runner import CaseRunner
from pytest_nlsense.case.settings import Settings, absolute_paths
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.settings import model_settings
from pytest_nlsense.plugin import options
from pytest_nlsense.registry import Registry
from pytest_nlsense.sandbox.sandbox import Sandbox
from pytest_nlsense.tasks.catalog import Catalog
from pytest_nlsense.tasks.packs import Pack, choose_packs
from pytest_nlsense.text import printable

if TYPE_CHECKING:
    from pytest_nlsense.gateway.endpoint import Endpoint
    from pytest_nlsense.gateway.gateway import Gateway

_KEY = pytest.StashKey["State"]()


@contextlib.contextmanager
def as_usage_error() -> Iterator[None]:
    try:
        yield
    except NlsenseError as error:
        raise pytest.UsageError(printable(str(error))) from None


def state_of(config: pytest.Config) -> "State":
    if _KEY not in config.stash:
        config.stash[_KEY] = State(config)
    return config.stash[_KEY]


class State:
    """Creates the registry, catalog, settings and runner from the options, on first use."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.worker_input: dict[str, Any] | None = getattr(config, "workerinput", None)
        self.agent_dirs = options.paths(config, "agent-dir")
        self.report_dir = options.path(config, "report")
        self.shrink_dir = (
            options.path(config, "shrink-dir") or config.invocation_params.dir / "shrunk"
        )
        self.has_cases = False
        self.references = ReferenceCache()
        self.sandbox = Sandbox()
        config.add_cleanup(self.sandbox.close)

    @cached_property
    def packs(self) -> list[Pack]:
        base = options.base_folder(self.config, "pack")
        named = [
            name if name == "builtin" else base / os.path.expanduser(name)
            for name in options.value(self.config, "pack") or ()
        ]
        return choose_packs(named, [self.config.invocation_params.dir, self.config.rootpath])

    @cached_property
    def registry(self) -> Registry:
        registry = Registry(self.config.pluginmanager)
        if not self.config.getoption("noconftest"):
            folders = [folder.resolve() for folder in self.agent_dirs]
            registry.add_conftests(
                pack for pack in self.packs if not any(map(pack.root.is_relative_to, folders))
            )
        return registry

    @cached_property
    def catalog(self) -> Catalog:
        return self.registry.catalog(self.packs)

    @cached_property
    def settings(self) -> Settings:
        config = self.config
        cache = options.path(config, "cache")
        private = [
            *self.catalog.private_folders(),
            *self.agent_dirs,
            *options.paths(config, "baseline"),
            *options.paths(config, "samples"),
            self.report_dir,
            cache,
            config.getoption("xmlpath", None),
        ]
        paths = options.paths(config, "path")
        # Scenarios hold expected items. But hiding all that an agent imports would fail it.
        if not any(path.is_relative_to(self.shrink_dir) for path in (*paths, Path(sys.prefix))):
            private.append(self.shrink_dir)
        return Settings(
            metric=options.value(config, "metric"),
            threshold=options.number(config, "threshold", float),
            deadlines=options.switch(config, "deadlines"),
            timeout=options.number(config, "timeout", float),
            memory=options.number(config, "memory", int),
            model_calls=options.number(config, "model-calls", int),
            output_items=options.number(config, "output-items", int),
            split=options.value(config, "split") or "test",
            isolation=_isolation(config),
            paths=tuple(map(os.path.realpath, paths)),
            private=absolute_paths(private),
            models=model_settings(
                options.value(config, "model") or (),
                options.value(config, "api-url"),
                options.value(config, "api-key"),
                options.number(config, "concurrency", int),
                cache,
            ),
            update=options.value(config, "update"),
            full_diff=config.get_verbosity(pytest.Config.VERBOSITY_ASSERTIONS) >= 2,
            shows_media_paths=True,
            for_report=bool(
                self.report_dir or config.hook.pytest_nlsense_case_finished.get_hookimpls()
            ),
        )

    @cached_property
    def gateway(self) -> "Gateway":
        """The run's one gateway. Only the controller has it."""
        from pytest_nlsense.gateway.gateway import Gateway

        store_dir = self.report_dir if self.has_cases else None
        gateway = Gateway(self.settings.models, store_dir, options.value(self.config, "resume"))
        self.config.add_cleanup(gateway.close)
        return gateway

    @cached_property
    def endpoint(self) -> "Endpoint | None":
        if not self.settings.models.configured:
            return None
        if ticket := (self.worker_input or {}).get("nlsense_gateway"):
            from pytest_nlsense.gateway.gateway import connect_worker

            endpoint = connect_worker(ticket, self.settings.models)
            self.config.add_cleanup(endpoint.close)
            return endpoint
        return self.gateway

    def executor(self, **overrides: Any) -> Executor:
        """Create an executor with this run's settings, except for `overrides`."""
        return Executor(replace(self.settings, **overrides), self.sandbox, self.endpoint)

    @cached_property
    def runner(self) -> CaseRunner:
        return CaseRunner(self.registry, self.executor(), self.references)


def _isolation(config: pytest.Config) -> Any:
    isolation = options.value(config, "isolation") or "auto"
    typed = (
        *map(str, config.invocation_params.args),
        *os.environ.get("PYTEST_ADDOPTS", "").split(),
    )
    if isolation == "off" and not any(word.startswith("--nlsense-isolation") for word in typed):
        raise NlsenseError(
            "Isolation can be turned off only on the command line, so that a config file cannot do "
            "it silently. Remove it from the ini file, and pass --nlsense-isolation off."
        )
    return isolation
