"""Run a program in the sandbox, with the run's limits and a proxy for its model calls."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from pytest_nlsense.case.outages import Outages
from pytest_nlsense.case.prepared import PreparedTask
from pytest_nlsense.case.settings import Settings
from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.proxy import ModelUse, Proxy
from pytest_nlsense.sandbox.execution import Execution, Program
from pytest_nlsense.sandbox.guards.kernel import GUARDS
from pytest_nlsense.sandbox.sandbox import RunRequest, Sandbox
from pytest_nlsense.tasks.task import Limits

if TYPE_CHECKING:
    from pytest_nlsense.gateway.endpoint import Endpoint

_KERNEL_FEATURES = {"files": "Landlock", "network": "seccomp", "processes": "seccomp"}
_GRACE_SECONDS = 10  # to start the sandbox, to stop an agent that timed out, and to score it


class OuterTimeout(NamedTuple):
    """pytest-timeout's limit on the current case, and a function that restarts its timer."""

    seconds: float
    restart: Callable[[float], None]


class Executor:
    """Runs agents and references. Threads can share it."""

    def __init__(
        self,
        settings: Settings,
        sandbox: Sandbox,
        endpoint: "Endpoint | None" = None,
        on_reply: Callable[[], None] | None = None,
    ) -> None:
        self.settings = settings
        self.endpoint = endpoint
        self._outages = Outages()
        self.outer_timeout: OuterTimeout | None = None
        self._sandbox = sandbox
        self._on_reply = on_reply
        if settings.isolation == "strict" and self.guard_warning:
            raise NlsenseError(
                f"--nlsense-isolation strict refuses to run: {self.guard_warning} "
                "Use Linux 5.13 or later with both enabled, or accept this with `auto`."
            )

    @property
    def guards(self) -> tuple[str, ...]:
        """The guards that apply to agents in this run."""
        return () if self.settings.isolation == "off" else self._sandbox.guards

    @property
    def guard_warning(self) -> str:
        """A sentence that lists the guards this system lacks. Empty if it has them all."""
        missing = [guard for guard in GUARDS if guard not in self._sandbox.guards]
        if not missing:
            return ""
        features = " or ".join(dict.fromkeys(_KERNEL_FEATURES[guard] for guard in missing))
        return f"this system has no {features}, so these guards are off: {', '.join(missing)}."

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
        """Run a program on a task's data. A reference also receives the hidden fields."""
        settings, own = self.settings, prepared.task.limits
        limits = limits or (settings.reference_limits if as_reference else settings.limits)(own)
        if isolated is None:
            isolated = as_reference or settings.isolation != "off"
        key = (prepared.fingerprint, program, limits, start_only, as_reference)
        if failed := self._outages.earlier_run(key):
            return failed
        if not as_reference:
            self._outages.check(prepared.task)
        outer = None if as_reference else self.outer_timeout
        if outer:
            # The agent gets the whole time. In a sandbox, the watchdog acts before the timer.
            outer.restart(outer.seconds + (_GRACE_SECONDS if isolated else 0))
        request = RunRequest(
            program=program,
            feed=prepared.reference_feed if as_reference else prepared.feed,
            limits=limits,
            seed=prepared.seed,
            start_only=start_only,
            import_paths=settings.paths,
            private=prepared.private,
            outer_seconds=outer.seconds if outer else None,
        )
        on_reply = None if as_reference else self._on_reply
        proxy = Proxy(self.endpoint, repeat=repeat, max_calls=limits.model_calls, on_reply=on_reply)
        try:
            execution = self._sandbox.run(request, proxy, isolated=isolated)
            if not execution.exceeded_limit:
                proxy.drain()
        finally:
            use = proxy.close()
        self._outages.record_run(key, execution, use)
        if not as_reference:
            self._outages.record_agent(prepared.task, use)
        return execution, use

    def forget_faults(self) -> None:
        """Try the model endpoint again, instead of failing the calls that are known to fail."""
        if self.endpoint is None:
            return
        from pytest_nlsense.gateway.gateway import Gateway

        if isinstance(self.endpoint, Gateway):
            self.endpoint.forget_faults()
        self._outages.clear()
