"""Measure and remove an agent's scratch folder, whatever its depth and permissions."""

import contextlib
import itertools
import os
import stat

MAX_FILES = 10_000


def _list_folder(folder: str) -> list[os.DirEntry[str]]:
    """List up to MAX_FILES + 1 entries of a folder, making it accessible first if necessary."""
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK) and not os.path.islink(folder):
        os.chmod(folder, stat.S_IRWXU)
    with os.scandir(folder) as entries:
        return list(itertools.islice(entries, MAX_FILES + 1))


def exceeds_limit(folder: str, pid: int | None, max_bytes: int) -> bool:
    """Check a folder's size and file count. Deleted files that `pid` holds open count too."""
    size = _deleted_bytes(folder, pid) if pid else 0
    files, folders = 0, [folder]
    while folders and size <= max_bytes and files <= MAX_FILES:
        current = folders.pop()
        if len(current) > len(folder) + 2048:  # deeper paths could not be opened to be measured
            return True
        with contextlib.suppress(OSError):
            for entry in _list_folder(current):
                files += 1
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                else:
                    size += entry.stat(follow_symlinks=False).st_size
    return size > max_bytes or files > MAX_FILES


def _deleted_bytes(folder: str, pid: int) -> int:
    sizes = {}
    with contextlib.suppress(OSError), os.scandir(f"/proc/{pid}/fd") as entries:
        for entry in entries:
            with contextlib.suppress(OSError):
                found = entry.stat()
                if found.st_nlink == 0 and os.readlink(entry.path).startswith(folder):
                    sizes[found.st_ino] = found.st_size
    return sum(sizes.values())


def remove_tree(root: str) -> None:
    """Remove a folder at any depth, by moving each subfolder up to the top before emptying it."""
    names = (os.path.join(root, f".{os.getpid()}-{number}") for number in itertools.count())
    with contextlib.suppress(OSError):
        while entries := _list_folder(root):
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    os.unlink(entry.path)
                    continue
                while inner := _list_folder(entry.path):
                    for found in inner:
                        if found.is_dir(follow_symlinks=False):
                            os.chmod(found.path, stat.S_IRWXU)
                            os.rename(found.path, next(n for n in names if not os.path.lexists(n)))
                        else:
                            os.unlink(found.path)
                os.rmdir(entry.path)
        os.rmdir(root)
