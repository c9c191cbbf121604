"""Set up the runtime, run the mode's driver, and report how it ended."""

import sys
import threading
from collections.abc import Callable
from typing import Any

from pytest_nlsense.runtime import wire
from pytest_nlsense.runtime.chainstream import Api
from pytest_nlsense.runtime.imports import NamedFinder
from pytest_nlsense.runtime.modes import batch, listener, stream
from pytest_nlsense.runtime.seeding import seed_everything
from pytest_nlsense.runtime.session import Session
from pytest_nlsense.runtime.waits import Waits

# These are loaded already; any other driver is compiled for the case.
_DRIVERS: dict[str | None, Callable[[Session], None]] = {
    module.__file__: module.drive for module in (listener, batch, stream)
}


def run(session: Session) -> None:
    job, patches = session.job, session.patches
    api = Api(session)
    api.install()
    session.clock.install(patches)
    if "asyncio" in job.source:
        _hasten_asyncio(session)
    if "Thread" in job.source:
        Waits(session).install()
    seed_everything(job.seed, patches)
    patches.attribute(threading, "excepthook", session.fail_in_thread)
    if job.siblings:
        patches.member(sys.meta_path, NamedFinder(job.siblings), first=False)
    for path in reversed(job.import_paths):
        patches.member(sys.path, path, first=True)
    try:
        _driver(job)(session)
    except BaseException as error:
        session.fail(error)
    api.report_stray_output()
    session.report(wire.DONE, session.fault_count)


def _hasten_asyncio(session: Session) -> None:
    """An agent's own `await asyncio.sleep(...)` only gives other tasks their turn."""
    import asyncio

    real_sleep = asyncio.sleep

    def sleep(delay: float, result: Any = None) -> Any:
        is_agent = sys._getframe(1).f_code.co_filename == session.job.filename
        return real_sleep(0 if is_agent else delay, result)

    session.patches.attribute(asyncio, "sleep", sleep)


def _driver(job: wire.RunSpec) -> Callable[[Session], None]:
    if job.driver_file in _DRIVERS:
        return _DRIVERS[job.driver_file]
    module: Any = type(sys)("nlsense_driver")
    sys.modules[module.__name__] = module
    exec(compile(job.driver_source, f"<driver {job.driver_file}>", "exec"), vars(module))
    drive: Callable[[Session], None] = module.drive
    return drive
