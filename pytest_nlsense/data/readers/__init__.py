"""Readers turn an input's source into tables of raw rows.

To add a file format, write a module in this folder that fits `file_source.FormatModule`, and add
one line to `builtin_sources`.
"""

from pytest_nlsense.data.readers.file_source import FileSource
from pytest_nlsense.data.source import Source


def builtin_sources() -> list[Source]:
    """Return a source for each built-in file format."""
    return [
        FileSource("csv", (".csv",), module="csv"),
        FileSource("tsv", (".tsv", ".tab"), module="csv"),
        FileSource("json", (".json", ".geojson"), module="json"),
        FileSource("jsonl", (".jsonl", ".ndjson"), module="json"),
        FileSource("live", (), module="live_recording"),
        FileSource("xlsx", (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), module="xlsx"),
        FileSource("parquet", (".parquet",), module="parquet"),
        FileSource("sqlite", (".sqlite", ".sqlite3", ".db"), module="sqlite", sidecar="-wal"),
        FileSource("xml", (".xml", ".tcx"), module="xml"),
        FileSource("gpx", (".gpx",), module="gpx"),
        FileSource("fit", (".fit",), module="fit"),
        FileSource("video", (".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi"), module="video"),
        FileSource("wav", (".wav",), module="wav"),
    ]
