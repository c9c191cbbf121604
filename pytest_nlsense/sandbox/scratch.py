"""Measuring and removing folders that an agent has written to, however it left them."""

import contextlib
import itertools
import os
import stat

MAX_FILES = 10_000


def _open_up(folder: str) -> list[os.DirEntry[str]]:
    """A folder's entries, or enough of them to pass MAX_FILES, whatever mode it was made with."""
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK) and not os.path.islink(folder):
        os.chmod(folder, stat.S_IRWXU)
    with os.scandir(folder) as entries:
        return list(itertools.islice(entries, MAX_FILES + 1))


def is_over(folder: str, pid: int | None, most_bytes: int) -> bool:
    """Whether a scratch folder, with the deleted files that `pid` holds open, is past its limit."""
    size = _deleted_bytes(folder, pid) if pid else 0
    files, folders = 0, [folder]
    while folders and size <= most_bytes and files <= MAX_FILES:
        current = folders.pop()
        if len(current) > len(folder) + 2048:  # deeper paths could not be opened to be measured
            return True
        with contextlib.suppress(OSError):
            for entry in _open_up(current):
                files += 1
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                else:
                    size += entry.stat(follow_symlinks=False).st_size
    return size > most_bytes or files > MAX_FILES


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
        while entries := _open_up(root):
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    os.unlink(entry.path)
                    continue
                while inner := _open_up(entry.path):
                    for found in inner:
                        if found.is_dir(follow_symlinks=False):
                            os.chmod(found.path, stat.S_IRWXU)
                            os.rename(found.path, next(n for n in names if not os.path.lexists(n)))
                        else:
                            os.unlink(found.path)
                os.rmdir(entry.path)
        os.rmdir(root)
