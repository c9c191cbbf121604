"""Show progress on standard error: a bar on a terminal, and occasional log lines otherwise."""

import sys
import threading
from typing import TYPE_CHECKING, Self

from pytest_nlsense import real_time
from pytest_nlsense.text import printable

if TYPE_CHECKING:
    import rich.progress

LOG_INTERVAL = 10.0  # seconds


class Progress:
    """A progress display. `advance` may be called from any thread."""

    def __init__(self) -> None:
        self._bar: rich.progress.Progress | None = None
        self._lock = threading.Lock()
        self._name = ""
        self._done = self._total = 0
        self._logged_at = real_time.monotonic()

    def __enter__(self) -> Self:
        if sys.stderr and sys.stderr.isatty():
            self._bar = _new_bar()
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def start(self, name: str, total: int) -> None:
        self._name, self._done, self._total = printable(name), 0, total
        if self._bar:
            self._bar.add_task(self._name, total=total)

    def advance(self) -> None:
        if self._bar:
            self._bar.advance(self._bar.task_ids[-1])
            return
        with self._lock:
            self._done += 1
            if self._done == self._total or real_time.monotonic() - self._logged_at >= LOG_INTERVAL:
                self._logged_at = real_time.monotonic()
                print(f"{self._name}: {self._done}/{self._total}", file=sys.stderr, flush=True)


def _new_bar() -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        console=Console(stderr=True),
        redirect_stdout=False,
    )
