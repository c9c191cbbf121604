"""Store replies in SQLite, keyed by a hash of the model, the request and the repeat."""

import contextlib
import hashlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import msgspec

from pytest_nlsense.gateway.endpoint import Call, ModelFault, Reply

FORMAT = 1
_APPLICATION_ID = 0x6E6C7365  # "nlse": distinguishes our files from other databases
_SCHEMA = """
    CREATE TABLE replies (
        key BLOB PRIMARY KEY, model TEXT NOT NULL, content_type TEXT NOT NULL,
        prompt_tokens INTEGER NOT NULL, completion_tokens INTEGER NOT NULL, body BLOB NOT NULL
    )
"""
_INSERT = "INSERT OR IGNORE INTO replies VALUES (?, ?, ?, ?, ?, ?)"


def cache_key(model: str, call: Call) -> bytes:
    """Hash a call. The hash is part of the file format: a change makes existing caches miss."""
    params = {name: v for name, v in call.params.items() if not name.startswith("stream")}
    digest = hashlib.sha256(
        msgspec.json.encode([model, call.route, call.repeat, params], order="sorted")
    )
    if call.upload:
        digest.update(call.upload.data)
    return digest.digest()


class ReplyStore:
    """A database of replies. It is not thread-safe.

    Each reply is committed at once to a write-ahead log, so a killed run loses none. With no
    path, the database is a temporary file that disappears even if the process is killed.
    """

    def __init__(self, path: Path | None, *, read_only: bool = False, fresh: bool = False) -> None:
        self._path = path
        self._read_only = read_only
        with self._translate_errors():
            for suffix in ("", "-wal", "-shm", "-journal") if path and fresh else ():
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            self._database = self._connect()
            try:
                self._initialize()
            except BaseException:
                self._database.close()
                raise

    def get(self, key: bytes) -> Reply | None:
        with self._translate_errors():
            row = self._database.execute(
                "SELECT body, content_type, prompt_tokens, completion_tokens "
                "FROM replies WHERE key = ?",
                (key,),
            ).fetchone()
            if row is None:
                return None
            reply = Reply(200, row[0], row[1], row[2], row[3], stored=True)
            if "failed" not in reply.endings():
                return reply
            # Release 0.1 stored replies that the server broke off. Make room for a whole one.
            if not self._read_only:
                self._database.execute("DELETE FROM replies WHERE key = ?", (key,))
            return None

    def is_empty(self) -> bool:
        with contextlib.suppress(sqlite3.Error):
            return not self._database.execute("SELECT 1 FROM replies LIMIT 1").fetchall()
        return False

    def put(self, key: bytes, model: str, reply: Reply) -> None:
        if self._read_only:
            return
        tokens = reply.prompt_tokens, reply.completion_tokens
        with self._translate_errors():
            self._database.execute(_INSERT, (key, model, reply.content_type, *tokens, reply.body))

    def put_all(self, other: "ReplyStore") -> None:
        with self._translate_errors():
            rows = other._database.execute("SELECT * FROM replies")
            self._database.execute("BEGIN IMMEDIATE")
            self._database.executemany(_INSERT, rows)
            self._database.execute("COMMIT")

    def close(self) -> None:
        # Leave a single file, which can be committed or read from a read-only folder. If another
        # run has the database open, that run does this when it closes.
        with contextlib.suppress(sqlite3.Error):
            self._database.execute("PRAGMA busy_timeout = 0")
            self._database.execute("PRAGMA journal_mode = DELETE")
        self._database.close()

    def _connect(self) -> sqlite3.Connection:
        name = ""
        if self._path and self._read_only:
            if not self._path.exists():
                raise ModelFault(
                    f"The reply cache {self._path} does not exist, and no API URL is given. "
                    "Run once with the URL to fill it."
                )
            name = f"{self._path.absolute().as_uri()}?mode=ro"
        elif self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            name = self._path.absolute().as_uri()
        return sqlite3.connect(
            name, uri=True, timeout=30, isolation_level=None, check_same_thread=False
        )

    def _initialize(self) -> None:
        run = self._database.execute
        if not self._read_only:
            run("BEGIN IMMEDIATE")
            if not run("SELECT 1 FROM sqlite_master").fetchall():
                run(_SCHEMA)
                run(f"PRAGMA application_id = {_APPLICATION_ID}")
                run(f"PRAGMA user_version = {FORMAT}")
            run("COMMIT")
        if run("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise ModelFault(f"{self._path} is not a reply cache. Name another file.")
        if (found := run("PRAGMA user_version").fetchone()[0]) != FORMAT:
            raise ModelFault(
                f"The reply cache {self._path} has format {found}, and this version reads format "
                f"{FORMAT}. Upgrade pytest-nlsense, or name another file."
            )
        if self._path and not self._read_only:
            with contextlib.suppress(sqlite3.OperationalError):  # another run is doing the same
                run("PRAGMA journal_mode = WAL")
            run("PRAGMA synchronous = NORMAL")

    @contextlib.contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise ModelFault(
                f"The reply store {self._path or 'in the temporary folder'} cannot be used: "
                f"{error}. Check the file and its disk, or name another."
            ) from None
