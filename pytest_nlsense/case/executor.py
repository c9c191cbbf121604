"""What the cases of a run share: the sandbox, the gateway, and work that is done only once."""

import os
import threading
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from pytest_nlsense import __version__
from pytest_nlsense.case.failure import explain
from pytest_nlsense.case.prepared import PACKAGE, PreparedTask, digest, files_digest, prepare
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.errors import NlsenseError, TaskError, did_you_mean, nearest
from pytest_nlsense.gateway.proxy import ModelUse, Proxy
from pytest_nlsense.registry import Registry
from pytest_nlsense.sandbox.execution import Execution, Program
from pytest_nlsense.sandbox.guards.kernel import GUARDS
from pytest_nlsense.sandbox.sandbox import RunRequest, Sandbox
from pytest_nlsense.scoring.validate import validate_items
from pytest_nlsense.tasks.task import Limits, Streams, Task
from pytest_nlsense.text import shown_path

if TYPE_CHECKING:
    from pytest_nlsense.gateway.endpoint import Endpoint

_WORKLOADS_KEPT = 16
_GUARD_NEEDS = {"files": "Landlock", "network": "seccomp", "processes": "seccomp"}


class NoModel(Exception):
    """The reference called a model, and none is configured."""


class Expected(Struct, frozen=True):
    outputs: Streams
    causes: dict[str, list[int]] = {}
    times: dict[str, list[float]] = {}


# By prepared and model, for the whole process. A string is why the reference failed.
_references: dict[tuple[str, str, Limits], Expected | str] = {}


class Harness:
    def __init__(
        self,
        registry: Registry,
        settings: Settings,
        sandbox: Sandbox,
        endpoint: "Endpoint | None" = None,
        on_reply: Callable[[], None] | None = None,
    ) -> None:
        self.registry = registry
        self.settings = settings
        self.sandbox = sandbox
        self.endpoint = endpoint
        self.on_reply = on_reply
        self.last_exception: BaseException | None = None  # without isolation, for the debugger
        self._workloads: dict[tuple[int, int], PreparedTask] = {}
        self._warnings: dict[str, None] = {}
        self._metric_digests: dict[str, str] = {}
        self._lock = threading.Lock()
        if settings.metric is not None:
            registry.metric(settings.metric)
        if settings.isolation == "strict" and self.missing_guards:
            raise NlsenseError(
                f"--nlsense-isolation strict refuses to run: {self.missing_guards} "
                "Use a Linux from 5.13 on that has both, or accept this with `auto`."
            )

    @property
    def guards(self) -> tuple[str, ...]:
        return () if self.settings.isolation == "off" else self.sandbox.guards

    @property
    def missing_guards(self) -> str:
        """A sentence on the guards that this system cannot give, if there are any."""
        off = [guard for guard in GUARDS if guard not in self.sandbox.guards]
        if not off:
            return ""
        needs = " or ".join(dict.fromkeys(_GUARD_NEEDS[guard] for guard in off))
        return f"this system has no {needs}, so these guards are off: {', '.join(off)}."

    @cached_property
    def fingerprint(self) -> str:
        """A hash of what can change a verdict, besides the task and the agent."""
        run = self.settings
        private = set(map(os.path.realpath, run.private if run.paths else ()))
        facts = (run.metric, run.threshold, run.timeout, run.memory, run.model_calls, run.update)
        more = (
            run.output_items,
            self.guards,
            run.models.fingerprint(),
            files_digest(run.paths, private),
        )
        return digest((__version__, facts, more))

    def metric_digest(self, name: str) -> str:
        """A hash of the file that defines a metric. A built-in one changes with the version."""
        if name not in self._metric_digests:
            code = getattr(self.registry.metric(name).score, "__code__", None)
            is_own = code and not code.co_filename.startswith(PACKAGE)
            self._metric_digests[name] = files_digest([code.co_filename] if code and is_own else [])
        return self._metric_digests[name]

    def prepared(self, task: Task, seed: int) -> PreparedTask:
        key = (id(task), seed)  # the prepared holds the task, so its id cannot be reused
        with self._lock:
            found = self._workloads.pop(key, None)
            if found is None:
                found = prepare(task, seed, self.registry, self.settings)
                self._warnings.update(dict.fromkeys(found.timeline.warnings))
            self._workloads[key] = found
            if len(self._workloads) > _WORKLOADS_KEPT:
                del self._workloads[next(iter(self._workloads))]
            return found

    def take_warnings(self) -> list[str]:
        """What reading the data has warned of since the last call."""
        taken, self._warnings = self._warnings, {}
        return list(taken)

    def execute(
        self,
        prepared: PreparedTask,
        program: Program,
        *,
        repeat: int = 0,
        start_only: bool = False,
        as_reference: bool = False,
        limits: Limits | None = None,
        isolated: bool | None = None,
    ) -> tuple[Execution, ModelUse]:
        """Run a program on a prepared, in the sandbox."""
        settings, own = self.settings, prepared.task.limits
        limits = limits or (settings.reference_limits if as_reference else settings.limits)(own)
        if isolated is None:
            isolated = as_reference or settings.isolation != "off"
        order = RunRequest(
            program=program,
            feed=prepared.whole_feed if as_reference else prepared.feed,
            limits=limits,
            seed=prepared.seed,
            start_only=start_only,
            import_paths=settings.paths,
            private=prepared.private,
        )
        on_reply = None if as_reference else self.on_reply
        proxy = Proxy(self.endpoint, repeat=repeat, max_calls=limits.model_calls, on_reply=on_reply)
        try:
            execution = self.sandbox.run(order, proxy, isolated=isolated)
            if not execution.exceeded_limit:
                proxy.drain()
        finally:
            use = proxy.close()
        self.last_exception = execution.exception
        return execution, use

    def expected(self, prepared: PreparedTask) -> Expected:
        """What the task expects. Its reference runs once for each prepared in a process."""
        limits = self.settings.reference_limits(prepared.task.limits)
        key = (prepared.fingerprint, self.fingerprint, limits)
        if key not in _references:
            _references[key] = self.run_reference(prepared)
        found = _references[key]
        if isinstance(found, str):
            raise TaskError(found)
        return found

    def run_reference(self, prepared: PreparedTask, *, isolated: bool = True) -> Expected | str:
        """What the task expects, or why that cannot be trusted."""
        expected = self._reference_output(prepared, isolated)
        if isinstance(expected, str):
            return expected
        for output in prepared.task.outputs:
            is_replaced = self.settings.update and output.path
            if not is_replaced and (
                problems := validate_items(expected.outputs[output.name], output)
            ):
                whose = "expected items" if output.written_out else "reference's items"
                return (
                    f"In {prepared.task.name}, on seed {prepared.seed}, the {whose} do not fit the "
                    f"fields of {output.name!r}. Mend them, or its `fields`:\n  "
                    + "\n  ".join(problems)
                )
        return expected

    def _reference_output(self, prepared: PreparedTask, isolated: bool) -> Expected | str:
        if prepared.reference is None:
            return Expected(prepared.written)
        execution, use = self.execute(
            prepared, prepared.reference, as_reference=True, isolated=isolated
        )
        if use.fault:
            raise TaskError(use.fault)
        if use.unconfigured:
            raise NoModel
        name = f"The reference {shown_path(prepared.reference.filename)}"
        limits = self.settings.reference_limits(prepared.task.limits)
        if problem := explain.problem(execution, use, prepared, limits):
            return f"{name} failed on seed {prepared.seed}: {problem}"
        written = prepared.written
        silent = [each for each, items in execution.outputs.items() if not items]
        for stray in execution.undeclared:
            if nearest(stray, silent) or len(silent) == len(execution.outputs):
                hint = did_you_mean(stray, silent, "outputs")
                return f"{name} emits to {stray!r}, and the task has no such output. {hint}"
        return Expected(
            execution.outputs | written,
            {name: found for name, found in execution.causes.items() if name not in written},
            {name: found for name, found in execution.times.items() if name not in written},
        )
