"""Read a table or a query's result from a SQLite database, without changing it."""

import os
import sqlite3
from contextlib import closing
from itertools import count
from typing import Any

from pytest_nlsense.data.errors import OptionNeededError
from pytest_nlsense.data.file_lookup import DataFile
from pytest_nlsense.data.readers.binary import library_errors, path_or_buffer
from pytest_nlsense.data.readers.column_table import (
    ColumnTable,
    check_size,
    column_filter,
    decode_binary,
    unique_names,
)
from pytest_nlsense.data.readers.file_source import reject_records, require_text
from pytest_nlsense.data.table import ABSENT, Table, match_name
from pytest_nlsense.errors import TaskError, did_you_mean
from pytest_nlsense.tasks.task import Input

OPTIONS = {"query": require_text, "table": require_text}

_MAX_MILLION_STEPS = 1000  # of SQLite's virtual machine; it ends a query that never would


def read_table(file: DataFile, spec: Input, format: str) -> Table:
    """Run `query`, or read `table`, or the database's only table."""
    reject_records(file, spec)
    if "query" in spec.options and "table" in spec.options:
        raise TaskError("`use: sqlite` takes `query` or `table`, not both.")
    with library_errors(file, "a SQLite database"), closing(_connect(file)) as database:
        try:
            _check_whole(database, file)
            query = spec.options.get("query") or _select_all(database, file, spec)
            return _fetch(database.execute(query), file, spec)
        except (sqlite3.OperationalError, sqlite3.ProgrammingError) as error:
            raise TaskError(f"{file}: {_explain(error, database)}") from None


def _connect(file: DataFile) -> sqlite3.Connection:
    if isinstance(source := path_or_buffer(file), str):
        # Even a read-only connection creates a write-ahead log's files, unless it is immutable.
        path = file.path.resolve()
        in_use = any(os.path.exists(f"{path}-{log}") for log in ("wal", "journal"))
        database = sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable={int(not in_use)}", uri=True)
    else:
        content = source.getbuffer()
        content[18:20] = b"\1\1"  # a database in memory cannot be in write-ahead mode
        database = sqlite3.connect(":memory:")
        database.deserialize(content)
    database.execute("PRAGMA query_only = ON")
    database.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)  # ATTACH and VACUUM INTO create files
    millions = count()
    database.set_progress_handler(lambda: next(millions) > _MAX_MILLION_STEPS, 10**6)
    return database


def _check_whole(database: sqlite3.Connection, file: DataFile) -> None:
    """Refuse a truncated last page, which SQLite would fill with zeros."""
    (page_size,) = database.execute("PRAGMA page_size").fetchone()
    _list_tables(database)  # so that a file of another format is reported as that
    if not file.is_packed and file.path.stat().st_size % page_size:
        raise ValueError("its last page is incomplete")


def _list_tables(database: sqlite3.Connection, kinds: str = "'table', 'view'") -> list[str]:
    query = f"SELECT name FROM sqlite_master WHERE type IN ({kinds}) AND name NOT GLOB 'sqlite_*'"
    return [name for (name,) in database.execute(query)]


def _select_all(database: sqlite3.Connection, file: DataFile, spec: Input) -> str:
    if (wanted := spec.options.get("table")) is not None:
        names = _list_tables(database)
        if (name := match_name(wanted, names)) is ABSENT:
            hint = did_you_mean(wanted, names, "tables")
            raise TaskError(f"{file} has no table {wanted!r}. {hint}")
        return f"SELECT * FROM {_quote(name)}"
    names = _list_tables(database, "'table'")
    if not names:
        raise TaskError(f"{file} has no tables. Point `source` at another database.")
    if len(names) > 1:
        names.sort(key=lambda name: -_count_rows(database, name))
        raise OptionNeededError(file, "sqlite", "table", names)
    return f"SELECT * FROM {_quote(names[0])}"


def _count_rows(database: sqlite3.Connection, table: str) -> int:
    try:
        return int(database.execute(f"SELECT count(*) FROM {_quote(table)}").fetchone()[0])
    except sqlite3.OperationalError:  # a virtual table whose module is not loaded
        return 0


def _quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _fetch(cursor: sqlite3.Cursor, file: DataFile, spec: Input) -> Table:
    if cursor.description is None:
        raise TaskError(f"{file}: `query` must be a SELECT statement.")
    names = unique_names(column[0] for column in cursor.description)
    is_needed = column_filter(spec)
    kept: dict[int, list[Any]] = {at: [] for at, name in enumerate(names) if is_needed(name)}
    size = 0
    while rows := cursor.fetchmany(10_000):
        size += len(rows)
        check_size(file, size, len(kept), "Select fewer with `query`.")
        for at, cells in kept.items():
            cells += (row[at] for row in rows)
    columns = dict.fromkeys(names) | {names[at]: decode_binary(kept[at]) for at in kept}
    return ColumnTable(file, columns, size)


def _explain(error: sqlite3.Error, database: sqlite3.Connection) -> str:
    code, text = getattr(error, "sqlite_errorname", ""), str(error).rstrip(".")
    if code == "SQLITE_INTERRUPT":
        return "the query is over the limit of a billion steps. Make it simpler."
    if code == "SQLITE_READONLY" or "attached databases" in text:
        return "the database is opened read-only, so `query` must be a SELECT statement."
    if code.startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR")):
        return f"{text}. Close the program that uses it, or read a copy."
    if missing := text.partition("no such table: ")[2]:
        return f"{text}. {did_you_mean(missing, _list_tables(database), 'tables')}"
    return f"the query failed: {text}. Check `query` or `table`."
