"""Read agents from a JSON Lines file, such as a batch of a model's answers."""

import json
from collections.abc import Iterator
from pathlib import Path

from pytest_nlsense import NlsenseError, Submission


def read_submissions(path: Path) -> Iterator[Submission]:
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        raise NlsenseError(f"--lab-agents: cannot read {path}: {error.strerror}.") from None
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            keys = {key: row[key] for key in ("task", "candidate", "code")}
        except (ValueError, KeyError, TypeError):
            raise NlsenseError(
                f"{path}:{number}: each line must be a JSON object with task, candidate and code."
            ) from None
        yield Submission(**keys, sample=row.get("sample"))
