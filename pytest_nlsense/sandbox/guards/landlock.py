"""The `files` guard: a Landlock ruleset that denies all access that it does not grant."""

import os
import stat
import struct
from collections.abc import Iterable

from pytest_nlsense.sandbox.guards import kernel

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PATH_BENEATH = 1

_WRITE_FILE, _READ_FILE, LIST = 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE = 1 << 4, 1 << 5
_MAKE_DIR, _MAKE_FILE, _MAKE_SYMLINK = 1 << 7, 1 << 8, 1 << 12
_REFER, _TRUNCATE = 1 << 13, 1 << 14
_FILE_RIGHTS = _WRITE_FILE | _READ_FILE | _TRUNCATE

READ = _READ_FILE | LIST
WRITE = READ | _FILE_RIGHTS | _REMOVE_DIR | _REMOVE_FILE
WRITE |= _MAKE_DIR | _MAKE_FILE | _MAKE_SYMLINK | _REFER

Grant = tuple[str, int]  # a path, and the rights to it


class Ruleset:
    def __init__(self) -> None:
        version = kernel.landlock_version()
        rights = {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)
        self._handled = (1 << rights) - 1
        # Also deny TCP and signals if the kernel supports that, in case seccomp is unavailable.
        tcp = 0b11 if version >= 4 else 0
        scopes = 0b11 if version >= 6 else 0
        attributes = struct.pack("QQQ", self._handled, tcp, scopes)
        self.fd = kernel.syscall(_CREATE_RULESET, attributes, len(attributes))

    def grant(self, grants: Iterable[Grant]) -> None:
        for path, rights in grants:
            try:
                fd = os.open(path, os.O_PATH)
            except OSError:
                continue  # a missing path needs no rule
            try:
                if not stat.S_ISDIR(os.fstat(fd).st_mode):
                    rights &= _FILE_RIGHTS
                if rights:
                    rule = struct.pack("=Qi", rights & self._handled, fd)
                    kernel.syscall(_ADD_RULE, self.fd, _PATH_BENEATH, rule)
            finally:
                os.close(fd)

    def enforce(self) -> None:
        kernel.syscall(_RESTRICT_SELF, self.fd)
        self.close()

    def close(self) -> None:
        os.close(self.fd)
