"""Log results to SQLite. An environment variable names the file, so it works outside pytest."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import Literal

_TABLES = """
    CREATE TABLE IF NOT EXISTS cases (at TEXT, id TEXT, status TEXT, score REAL);
    CREATE TABLE IF NOT EXISTS rankings (at TEXT, candidate TEXT, rank INTEGER, score_all REAL);
"""


def record(table: Literal["cases", "rankings"], rows: Sequence[tuple[object, ...]]) -> None:
    if path := os.environ.get("NLSENSE_LAB_HISTORY"):
        with closing(sqlite3.connect(path)) as database, database:
            database.executescript(_TABLES)
            database.executemany(f"INSERT INTO {table} VALUES (datetime('now'), ?, ?, ?)", rows)
