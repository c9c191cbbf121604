"""Apply the guards and the resource limits to the children of a fork server."""

import json
import math
import mmap
import os
import resource
import sys

from pytest_nlsense.runtime import wire
from pytest_nlsense.runtime.imports import NamedFinder
from pytest_nlsense.sandbox.guards import kernel, landlock, readable_paths, seccomp

_MAX_OPEN_FILES = 1024


class Confinement:
    """Created once in the fork server, which does the work that all cases share."""

    def __init__(self, guards: list[str]) -> None:
        kernel.drop_privileges()
        _lower_rlimit(resource.RLIMIT_CORE, 0)
        _lower_rlimit(resource.RLIMIT_NOFILE, _MAX_OPEN_FILES)
        self._filter = seccomp.build_filter() if "network" in guards else None
        self._libraries = readable_paths.Libraries() if "files" in guards else None
        if self._libraries:
            sys.meta_path.append(NamedFinder(self._libraries.checkout_packages))
        self._private_json = b""
        self._private: list[str] = []
        self._grants: list[landlock.Grant] = []
        self._ruleset: landlock.Ruleset | None = None
        self._baseline_bytes = _data_segment_bytes()  # not counted against the agent

    @property
    def blocks_processes(self) -> bool:
        return self._filter is not None

    def before_fork(self, private_json: bytes) -> None:
        """Start the next child's Landlock ruleset, given the paths that must stay unreadable."""
        if self._libraries:
            if private_json != self._private_json:
                self._private_json, self._private = private_json, json.loads(private_json)
                self._grants = self._libraries.grants(self._private)
            self._ruleset = landlock.Ruleset()
            self._ruleset.grant(self._grants)

    def after_fork(self) -> None:
        """Close the server's copy of the ruleset."""
        if self._ruleset:
            self._ruleset.close()

    def exit_with_parent(self, parent_pid: int) -> None:
        """Make sure that the calling child does not outlive the fork server."""
        kernel.die_with_parent()
        if os.getppid() != parent_pid:  # it died before the call above
            os._exit(1)

    def apply(self, spec: wire.RunSpec) -> None:
        """Confine the calling child. This cannot be undone."""
        # A backstop for when the watchdog, which measures CPU time more finely, is delayed. The
        # kernel counts in ticks, which run well ahead of the real figure on a busy machine.
        # The soft limit's SIGXCPU names the cause, which the hard limit's SIGKILL does not.
        _lower_rlimit(resource.RLIMIT_CPU, 2 * math.ceil(spec.cpu_seconds) + 2, soft_margin=1)
        _lower_rlimit(resource.RLIMIT_FSIZE, spec.scratch_bytes)
        if sys.platform == "linux":
            _lower_rlimit(resource.RLIMIT_DATA, self._baseline_bytes + spec.memory_bytes)
        if self._ruleset:
            agent_paths = [spec.media_dir, "/proc/self", *spec.siblings]
            if os.path.isfile(spec.filename):
                agent_paths.append(spec.filename)
            self._ruleset.grant((path, landlock.READ) for path in agent_paths if path)
            self._ruleset.grant(readable_paths.read_grants(spec.import_paths, self._private))
            if entry := spec.entry_point:
                secrets = [os.path.join(entry.root, name) for name in (".git", ".env")]
                private = self._private + list(filter(os.path.lexists, secrets))
                self._ruleset.grant(readable_paths.read_grants([entry.root], private))
            self._ruleset.grant([(spec.scratch, landlock.WRITE)])
            self._ruleset.enforce()
        if self._filter:
            seccomp.enforce(self._filter)


def _lower_rlimit(kind: int, value: int, soft_margin: int = 0) -> None:
    _, hard = resource.getrlimit(kind)
    value = min(value, sys.maxsize if hard == resource.RLIM_INFINITY else hard)
    resource.setrlimit(kind, (value - soft_margin, value))


def _data_segment_bytes() -> int:
    try:
        with open("/proc/self/statm", "rb") as file:
            return int(file.read().split()[5]) * mmap.PAGESIZE
    except OSError:
        return 0
