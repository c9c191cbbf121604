"""List the paths that an agent may read: Python, its packages and the system's libraries."""

import os
import sys
import zoneinfo
from collections.abc import Iterable, Iterator

from pytest_nlsense.sandbox.guards.landlock import LIST, READ, WRITE, Grant

_SYSTEM = (
    "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/local/lib64", "/nix/store",
    "/usr/share/zoneinfo", "/usr/share/fonts", "/usr/share/locale", "/usr/share/ca-certificates",
    "/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types", "/etc/os-release",
    "/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/ssl/openssl.cnf", "/etc/pki/tls/certs",
    "/etc/pki/ca-trust/extracted", "/dev/urandom", "/dev/random",
    "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu",
)  # fmt: skip


class Libraries:
    """The folders that this interpreter loads code and system data from."""

    def __init__(self) -> None:
        prefixes = {sys.prefix, sys.base_prefix, sys.exec_prefix, sys.base_exec_prefix}
        folders = [os.path.join(prefix, name) for prefix in prefixes for name in ("lib", "ssl")]
        folders += filter(os.path.isabs, os.environ.get("LD_LIBRARY_PATH", "").split(":"))
        folders += zoneinfo.TZPATH  # conda's Python keeps its own
        # A checkout on the path holds more than its packages, so only they are readable.
        self.checkout_packages: list[str] = []
        for entry in sys.path:
            if _is_library_folder(entry):
                folders += [entry, *_link_targets(entry)]
            else:
                self.checkout_packages += _packages_in(entry)
        folders += [*_SYSTEM, *self.checkout_packages, *_redirected_packages()]
        self._roots = _outermost(map(os.path.realpath, folders))
        self._other_packs = [pack for root in self._roots for pack in _installed_packs(root)]

    def grants(self, private: list[str]) -> list[Grant]:
        return [("/dev/null", WRITE), *read_grants(self._roots, private + self._other_packs)]


def read_grants(roots: Iterable[str], private: list[str]) -> Iterator[Grant]:
    """Yield read grants for `roots`, excluding `private`. All must be real paths.

    Landlock has no deny rules, and a grant covers a whole folder. So a folder that contains a
    private path is granted entry by entry. It stays listable, because imports need that.
    """
    for root in roots:
        inside = [path for path in private if path.startswith(root.rstrip("/") + "/")]
        if root in private:
            continue
        if not inside:
            yield root, READ
            continue
        yield root, LIST
        entries = [entry.path for entry in _entries(root) if not entry.is_symlink()]
        yield from read_grants(entries, inside)


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError:
        return []


def _outermost(paths: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for path in sorted(set(paths)):
        if os.path.exists(path) and not any(path.startswith(outer + "/") for outer in kept):
            kept.append(path)
    return kept


def _is_library_folder(entry: str) -> bool:
    standard = os.path.dirname(os.__file__)
    if entry.startswith(standard) or entry.endswith(("-packages", ".zip", ".egg", "/src")):
        return True
    return any(found.name.endswith(".dist-info") for found in _entries(entry))


def _link_targets(folder: str) -> Iterator[str]:
    """Yield the real place of each package that is installed as links, as uv and conda can."""
    for entry in _entries(folder):
        if entry.name.endswith(".dist-info"):
            # Each file is a link of its own, into a folder that is laid out like this one.
            if os.path.islink(metadata := f"{entry.path}/METADATA") or entry.is_symlink():
                source, name = os.path.split(os.path.dirname(os.path.realpath(metadata)))
                if name == entry.name:
                    yield source
        elif entry.is_symlink() and (
            entry.name.endswith((".py", ".so")) or os.path.isfile(f"{entry.path}/__init__.py")
        ):
            yield entry.path


def _packages_in(folder: str) -> list[str]:
    return [
        entry.path
        for entry in _entries(folder)
        if entry.name not in ("test", "tests") and os.path.isfile(f"{entry.path}/__init__.py")
    ]


def _redirected_packages() -> Iterator[str]:
    """Yield editable installs that use an import hook (setuptools or `editables`)."""
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__"):
            for path in getattr(module, "MAPPING", {}).values():
                yield from (path, path + ".py")
        elif name == "editables.redirector":
            for path in module.RedirectingFinder._redirections.values():
                yield path.removesuffix("/__init__.py")


def _installed_packs(root: str) -> Iterator[str]:
    """Yield the copies of the built-in pack under `root`, including those of other Pythons."""
    pythons = [entry.path for entry in _entries(root) if entry.name.startswith("python3")]
    sites = [f"{python}/{kind}-packages" for python in pythons for kind in ("site", "dist")]
    for site in (root, *sites):
        if os.path.isdir(pack := f"{site}/pytest_nlsense/_builtin"):
            yield os.path.realpath(pack)
