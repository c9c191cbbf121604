"""The `network` and `processes` guards: a seccomp filter that denies every unlisted call."""

import errno
import os
import struct

from pytest_nlsense.sandbox.guards import kernel, syscalls

_LOAD, _AND, _EQUAL, _AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ARCHITECTURES = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1)}
_ALLOW = 0x7FFF0000
_OWN_PID = 0x7E57_AB1E  # replaced in each child

_CLONE_THREAD = 0x10000
_CLONE_NAMESPACES = 0x7E020000
_MAP_SHARED_ANONYMOUS = 0x21
_AF_UNIX, _SOCK_STREAM = 1, 1
# TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX
_IOCTLS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
# Duplicating, flags and locks. The owner and lease commands could signal another process.
_FCNTLS = (0, 1, 2, 3, 4, 5, 6, 7, 36, 37, 38, 1030)
# PR_SET_NAME, PR_GET_NAME, PR_SET_VMA
_PRCTLS = (15, 16, 0x53564D41)

Code = list[bytes]  # BPF instructions


def _op(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, value)


def _return_errno(error: int) -> Code:
    return [_op(_RETURN, 0x00050000 | error)]


_ALLOWED = [_op(_RETURN, _ALLOW)]
_DENIED = _return_errno(errno.EPERM)


def _if_argument(
    argument: int, values: tuple[int, ...], then: Code, otherwise: Code, mask: int | None = None
) -> Code:
    """Build a branch on whether an argument, after `mask`, is one of `values`."""
    code = [_op(_LOAD, 16 + 8 * argument)] + ([] if mask is None else [_op(_AND, mask)])
    for position, value in enumerate(values, 1):
        code.append(_op(_EQUAL, value, len(values) - position + len(otherwise)))
    return code + otherwise + then


def _checked_calls() -> dict[str, Code]:
    def no_read_only_truncation(flags: int) -> Code:
        # Before its third version, Landlock lets O_RDONLY | O_TRUNC empty a readable file.
        return _if_argument(flags, (os.O_TRUNC, os.O_TRUNC | 3), _DENIED, _ALLOWED, os.O_TRUNC | 3)

    # A datagram pair could send to any socket's path.
    stream_only = _if_argument(1, (_SOCK_STREAM,), _ALLOWED, _DENIED, mask=0xF)
    own_process = _if_argument(0, (_OWN_PID,), _ALLOWED, _DENIED)
    return {
        "open": no_read_only_truncation(1),
        "openat": no_read_only_truncation(2),
        "truncate": _ALLOWED if kernel.landlock_version() >= 3 else _DENIED,
        # Shared memory is not counted by RLIMIT_DATA.
        "mmap": _if_argument(3, (_MAP_SHARED_ANONYMOUS,), _DENIED, _ALLOWED, _MAP_SHARED_ANONYMOUS),
        "ioctl": _if_argument(1, _IOCTLS, _ALLOWED, _return_errno(errno.ENOTTY)),
        "fcntl": _if_argument(1, _FCNTLS, _ALLOWED, _DENIED),
        "clone": _if_argument(
            0, (_CLONE_THREAD,), _ALLOWED, _DENIED, _CLONE_THREAD | _CLONE_NAMESPACES
        ),
        "socketpair": _if_argument(0, (_AF_UNIX,), stream_only, _DENIED),
        "kill": own_process,
        "tgkill": own_process,
        "prctl": _if_argument(0, _PRCTLS, _ALLOWED, _DENIED),
        "prlimit64": _if_argument(0, (0,), _ALLOWED, _DENIED),
    }


def _binary_search(spans: list[tuple[int, Code]]) -> Code:
    """Build a binary search on the call number. On load, the kernel runs it for every number."""
    if len(spans) == 1:
        return spans[0][1]
    middle = len(spans) // 2
    below = _binary_search(spans[:middle])
    return [_op(_AT_LEAST, spans[middle][0], len(below)), *below, *_binary_search(spans[middle:])]


def build_filter() -> bytes:
    architecture, column = _ARCHITECTURES[os.uname().machine]
    checked = _checked_calls()
    actions = {numbers[column]: checked[name] for name, numbers in syscalls.CHECKED.items()}
    for group, action in (
        (syscalls.ALLOWED, _ALLOWED),
        (syscalls.IGNORED, _return_errno(0)),
        (syscalls.UNSUPPORTED, _return_errno(errno.ENOSYS)),
        (syscalls.UNSUPPORTED_BY_FILESYSTEM, _return_errno(errno.EOPNOTSUPP)),
    ):
        actions.update((numbers[column], action) for numbers in group.values())
    last = max(number for number in actions if number is not None)
    spans: list[tuple[int, Code]] = []
    for number in range(last + 1):
        action = actions.get(number, _DENIED)
        if not spans or spans[-1][1] != action:
            spans.append((number, action))
    spans.append((last + 1, _return_errno(errno.ENOSYS)))  # newer calls, and the x32 ones
    start = [_op(_LOAD, 4), _op(_EQUAL, architecture, 1), *_DENIED, _op(_LOAD, 0)]
    return b"".join(start + _binary_search(spans))


def enforce(program: bytes) -> None:
    own_pid = struct.pack("I", os.getpid())
    kernel.load_seccomp_filter(program.replace(struct.pack("I", _OWN_PID), own_pid))
