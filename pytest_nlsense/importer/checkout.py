"""Run a checkout's tasks in a child process, on a temporary copy of its package."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Generator, Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.importer.messages import PACKAGE, Failure, Message, Plan, Request
from pytest_nlsense.text import shown_path

_MARKERS = ("tasks/__init__.py", "tasks/task_config_base.py")
_CHILD = (sys.executable, "-B", "-P", "-X", "utf8", "-m", "pytest_nlsense.importer.child")


def find_checkout(folder: str) -> Path:
    """Return the checkout's root, given that or its package's folder."""
    path = Path(folder).resolve()
    root = path.parent if path.name == PACKAGE else path
    for marker in _MARKERS:
        if not os.path.isfile(root / PACKAGE / marker):
            why = f"it has no {PACKAGE}/{marker}" if os.path.isdir(path) else "it is not a folder"
            raise NlsenseError(
                f"{folder} is not a ChainStream checkout: {why}. "
                "Name the folder that cloning MobileLLM/ChainStream created."
            )
    return root


def commit_of(checkout: Path) -> str | None:
    """Return the checkout's commit, or None if git cannot tell."""
    command = ["git", "--git-dir", str(checkout / ".git"), "rev-parse", "--verify", "HEAD"]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return None


def record_tasks(request: Request) -> Generator[Message, None, None]:
    """Yield the plan, and then a message for each task. If a task ends the child, start another."""
    _copy_package(request)
    plan = None
    while plan is None or request.skip < len(plan.names):
        for message in _run_child(request):
            if isinstance(message, Plan):
                if plan is None:
                    yield (plan := message)
                continue
            if isinstance(message, str):
                if plan is None:
                    raise NlsenseError(f"Importing the checkout's tasks {message}")
                if request.skip == len(plan.names):
                    return
                message = Failure(plan.names[request.skip], message)
            if isinstance(message, Failure):
                message = replace(message, problem=_with_real_paths(message.problem, request))
                if not message.name:
                    raise NlsenseError(message.problem)
            request = replace(request, skip=request.skip + 1)
            yield message


def _copy_package(request: Request) -> None:
    """Copy the package, so that neither archives nor a task's own files land in the checkout."""
    reports = shutil.ignore_patterns(".*", "__pycache__", "task_reports")
    try:
        shutil.copytree(
            Path(request.checkout, PACKAGE),
            Path(request.work, PACKAGE),
            ignore=reports,
            copy_function=shutil.copyfile,
            ignore_dangling_symlinks=True,
        )
        for folder, _, _ in os.walk(request.work):
            os.chmod(folder, 0o700)  # copytree keeps the modes of a read-only checkout's folders
    except OSError as error:
        reason = error.args[0][0][2] if isinstance(error, shutil.Error) else error
        raise NlsenseError(f"The checkout cannot be copied to {request.work}: {reason}") from None


def _run_child(request: Request) -> Iterator[Message | str]:
    """Yield the child's messages, and last a phrase that says how it ended."""
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryFile() as prints,
        subprocess.Popen(_CHILD, stdin=pipe, stdout=pipe, stderr=prints) as child,
    ):
        try:
            assert child.stdin and child.stdout
            with child.stdin:
                child.stdin.write(msgspec.json.encode(request))
            for line in child.stdout:
                if line.endswith(b"\n"):
                    yield msgspec.json.decode(line, type=Message)
            code = child.wait()
        finally:
            child.kill()
        prints.seek(max(prints.seek(0, os.SEEK_END) - 65536, 0))
        if b"Timeout (" in prints.read():  # as faulthandler writes it
            yield f"takes over {request.timeout:g} s. If it would finish, raise --timeout."
        else:
            yield f"ends the Python process, with exit code {code}."


def _with_real_paths(text: str, request: Request) -> str:
    return text.replace(request.work, shown_path(request.checkout))
