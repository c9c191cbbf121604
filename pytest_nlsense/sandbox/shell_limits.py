"""Read the limits that `ulimit` has set, which apply to agents as well as ours."""

import sys
from typing import NamedTuple

# For each flag: the rlimit, and whether the sandbox sets its own, in which case only the hard
# limit binds it.
_RLIMITS = {
    "-d": ("RLIMIT_DATA", True),
    "-f": ("RLIMIT_FSIZE", True),
    "-t": ("RLIMIT_CPU", True),
    "-u": ("RLIMIT_NPROC", False),
    "-v": ("RLIMIT_AS", False),
}


class ShellLimit(NamedTuple):
    value: int  # in bytes, seconds or processes
    flag: str

    def __str__(self) -> str:
        size = f"{self.value / 2**20:,.0f} MiB"
        amount = {
            "-f": f"{size} for a file",
            "-t": f"{self.value:,} s of CPU time",
            "-u": f"{self.value:,} processes and threads",
        }.get(self.flag, f"{size} of memory")
        return f"{amount} (ulimit {self.flag})"


def shell_limit(*flags: str) -> ShellLimit | None:
    """Return the lowest of the limits that these flags of `ulimit` set, if any is set."""
    if sys.platform == "win32":
        return None
    import resource

    found = []
    for flag in flags:
        name, is_replaced = _RLIMITS[flag]
        soft, hard = resource.getrlimit(getattr(resource, name))
        if (value := hard if is_replaced else soft) != resource.RLIM_INFINITY:
            found.append(ShellLimit(value, flag))
    return min(found, default=None)
