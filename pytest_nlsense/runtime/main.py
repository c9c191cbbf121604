"""Set up the runtime, run the mode's driver, and report how it ended."""

import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from pytest_nlsense.runtime import wire
from pytest_nlsense.runtime.chainstream import Api
from pytest_nlsense.runtime.imports import NamedFinder
from pytest_nlsense.runtime.modes import batch, function, listener, stream
from pytest_nlsense.runtime.patches import Patches
from pytest_nlsense.runtime.scheduler import install
from pytest_nlsense.runtime.scheduler.loop_counter import count_loops_in_imports
from pytest_nlsense.runtime.seeding import seed_everything
from pytest_nlsense.runtime.session import Session

# These are loaded already; any other driver is compiled for the case.
_DRIVERS: dict[str | None, Callable[[Session], None]] = {
    module.__file__: module.drive for module in (listener, batch, stream, function)
}


def run(session: Session) -> None:
    job, patches = session.job, session.patches
    api = Api(session)
    api.install()
    _set_timezone(session.feed.header.timezone, patches)
    install.activate(session.scheduler, session.threads, job.gateway, patches)
    package = [job.entry_point.root] if job.entry_point else []
    if own_files := [*job.siblings, *job.import_paths, *package]:
        count_loops_in_imports(own_files, patches)
    seed_everything(job.seed, patches)
    patches.attribute(threading, "excepthook", session.fail_in_thread)
    if job.siblings:
        patches.member(sys.meta_path, NamedFinder(job.siblings), first=False)
    for path in reversed(job.import_paths):
        patches.member(sys.path, path, first=True)
    try:
        _driver(job)(session)
        session.finish()
    except BaseException as error:
        session.fail(error)
    api.report_stray_output()
    api.report_unknown_inputs()
    session.report_done()


def _set_timezone(zone: str, patches: Patches) -> None:
    if not hasattr(time, "tzset") or os.environ.get("TZ") == zone:
        return
    patches.on_undo(time.tzset)
    patches.entry(os.environ, "TZ", zone)
    if zone != "UTC":
        import tzdata

        # The package's rules are the same on every machine, and readable in the sandbox.
        patches.entry(os.environ, "TZDIR", os.path.join(tzdata.__path__[0], "zoneinfo"))
    time.tzset()


def _driver(job: wire.RunSpec) -> Callable[[Session], None]:
    if job.driver_file in _DRIVERS:
        return _DRIVERS[job.driver_file]
    module: Any = type(sys)("nlsense_driver")
    sys.modules[module.__name__] = module
    exec(compile(job.driver_source, f"<driver {job.driver_file}>", "exec"), vars(module))
    drive: Callable[[Session], None] = module.drive
    return drive
