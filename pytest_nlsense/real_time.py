"""Keep the harness on real time when a user's test has frozen the clock."""

import functools
import importlib.util
import sys
import threading
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def _copy_time_module() -> Any:
    """Load `time` again. freezegun and mocks replace only the functions of the first copy."""
    spec = time.__spec__
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


_time = _copy_time_module()
monotonic: Callable[[], float] = _time.monotonic
perf_counter: Callable[[], float] = _time.perf_counter


def epoch_seconds() -> float:
    # time-machine patches the C function, which both copies share.
    time_machine = sys.modules.get("time_machine")
    is_travelling = time_machine and time_machine.escape_hatch.is_travelling()
    clock = time_machine.escape_hatch.time if time_machine and is_travelling else _time
    return float(clock.time())


class _Unfrozen:
    """Suspends freezegun. Its `datetime` cannot be encoded, and it blocks the virtual clock."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._fakes: list[tuple[dict[str, Any], str, object]] = []

    def __call__(self, function: Callable[P, T]) -> Callable[P, T]:
        @functools.wraps(function)
        def wrapper(*arguments: P.args, **keywords: P.kwargs) -> T:
            __tracebackhide__ = True
            with self:
                return function(*arguments, **keywords)

        return wrapper

    def __enter__(self) -> None:
        with self._lock:
            self._users += 1
            api = sys.modules.get("freezegun.api")
            if api and time.time is api.fake_time:
                self._remove_fakes(vars(api))

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            while self._fakes and not self._users:
                names, name, fake = self._fakes.pop()
                names[name] = fake

    def _remove_fakes(self, api: dict[str, Any]) -> None:
        pairs = {name: "real" + name[4:] for name in api if name.startswith("fake_")}
        pairs |= {"FakeDate": "real_date", "FakeDatetime": "real_datetime"}
        originals = {id(api[fake]): api[real] for fake, real in pairs.items() if real in api}
        for module in list(sys.modules.values()):
            if issubclass(type(module), ModuleType):
                names = object.__getattribute__(module, "__dict__")  # without loading a lazy module
                for name, value in list(names.items()) if names is not api else ():
                    if id(value) in originals:
                        self._fakes.append((names, name, value))
                        names[name] = originals[id(value)]


unfrozen = _Unfrozen()
