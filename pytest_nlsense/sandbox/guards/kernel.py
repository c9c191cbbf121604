"""Wrap the Linux calls that Python lacks, and detect which guards this system supports."""

import ctypes
import errno
import functools
import os
import sys

GUARDS = ("files", "network", "processes", "limits")

_PR_SET_PDEATHSIG = 1
_PR_SET_SECCOMP = 22
_PR_SET_NO_NEW_PRIVS = 38
_SECCOMP_MODE_FILTER = 2
_LANDLOCK_CREATE_RULESET = 444
_CAPABILITY_VERSION_3 = 0x20080522
# CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH: root may need them to read Python. Landlock applies.
_FILE_ACCESS_CAPABILITIES = 0b110

if sys.platform == "linux":
    _libc = ctypes.CDLL(None, use_errno=True)
    _libc.syscall.argtypes = [ctypes.c_long] + [ctypes.c_void_p] * 4
    _libc.prctl.argtypes = [ctypes.c_int] + [ctypes.c_void_p] * 4


def _checked(result: int) -> int:
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number))
    return result


def syscall(number: int, *arguments: object) -> int:
    return _checked(_libc.syscall(number, *arguments, *[0] * (4 - len(arguments))))


def _prctl(option: int, *arguments: object) -> None:
    _checked(_libc.prctl(option, *arguments, *[0] * (4 - len(arguments))))


def load_seccomp_filter(program: bytes) -> None:
    header = _FilterHeader(len(program) // 8, program)
    _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(header))


class _FilterHeader(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("program", ctypes.c_char_p))


def die_with_parent() -> None:
    if sys.platform == "linux":
        _prctl(_PR_SET_PDEATHSIG, 9)


def drop_privileges() -> None:
    """Drop capabilities permanently, so that even root cannot raise limits or trace processes."""
    if sys.platform != "linux":
        return
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
    sets = (ctypes.c_uint32 * 6)()
    _checked(_libc.capget(header, sets))
    kept = sets[0] & _FILE_ACCESS_CAPABILITIES
    _checked(_libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))


@functools.cache
def landlock_version() -> int:
    """Return Landlock's ABI version, or 0 if it is unavailable."""
    if sys.platform != "linux":
        return 0
    try:
        return syscall(_LANDLOCK_CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


@functools.cache
def has_seccomp() -> bool:
    if sys.platform != "linux" or sys.maxsize < 2**32:
        return False
    if os.uname().machine not in ("x86_64", "aarch64"):
        return False
    try:
        _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, None)
    except OSError as error:
        return error.errno == errno.EFAULT  # the kernel tried to read the null filter
    return False


def can_fork() -> bool:
    """Check that a fork is safe. On macOS it is not, once NumPy has loaded Accelerate."""
    return hasattr(os, "fork") and sys.platform != "darwin"


def available_guards() -> tuple[str, ...]:
    if not can_fork():
        return ("limits",)
    supported = (landlock_version() > 0, has_seccomp(), has_seccomp(), True)
    return tuple(guard for guard, ok in zip(GUARDS, supported, strict=True) if ok)
